"""Times `dps dap` after ten million commands, and prints a table of docs/internals/performance.md.

Usage: python3 benchmarks/debugger.py target/dist/dps
"""

from __future__ import annotations

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from client import Json, write_pack
from run import print_row

TICKS = 1_000
COMMANDS_PER_TICK = 10_000
STEPS = 20


class Adapter:
    """One `dps dap` process."""

    def __init__(self, program: str) -> None:
        self._process = subprocess.Popen([program, "dap"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def _next(self, key: str, value: str) -> Json:
        assert self._process.stdout is not None
        while True:
            length = int(self._process.stdout.readline().split(b":")[1])
            message: Json = json.loads(self._process.stdout.read(length + len(b"\r\n")))
            if message.get(key) == value:
                return message

    def ask(self, command: str, **arguments: Any) -> Json:
        assert self._process.stdin is not None
        body = json.dumps({"seq": 1, "type": "request", "command": command, "arguments": arguments}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()
        return self._next("type", "response")

    def seconds_to_stop(self, command: str) -> float:
        started = time.perf_counter()
        self.ask(command)
        self._next("event", "stopped")
        return time.perf_counter() - started

    def check_count(self, expected: int) -> None:
        count = self.ask("evaluate", expression="score #x n")["body"]["result"]
        if count != str(expected):
            raise SystemExit(f"the count is {count}, and not {expected}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", help="a release build of dps")
    adapter = Adapter(parser.parse_args().program)
    with tempfile.TemporaryDirectory() as folder:
        pack = Path(folder)
        tick = "scoreboard players add #x n 1\n" * COMMANDS_PER_TICK + "schedule function b:tick 1t"
        write_pack(pack, {"b:main": "scoreboard objectives add n dummy\nschedule function b:tick 1t", "b:tick": tick})
        source = {"path": str(pack / "data/b/function/tick.mcfunction")}
        last_line = {"line": COMMANDS_PER_TICK + 1}
        adapter.ask("setBreakpoints", source=source, breakpoints=[{**last_line, "hitCondition": str(TICKS)}])
        adapter.ask("launch", program=str(pack / "data/b/function/main.mcfunction"), ticks=TICKS)
        forward = adapter.seconds_to_stop("configurationDone")
        back = max(adapter.seconds_to_stop("stepBack") for _ in range(STEPS))
        adapter.check_count(TICKS * COMMANDS_PER_TICK - STEPS)
        adapter.ask("setBreakpoints", source=source, breakpoints=[{**last_line, "hitCondition": "1"}])
        reverse = adapter.seconds_to_stop("reverseContinue")
        adapter.check_count(COMMANDS_PER_TICK)
        adapter.ask("disconnect")

    print_row("Move", "Time")
    print_row("---", "--:")
    print_row(f"Continue through {TICKS * COMMANDS_PER_TICK:,} commands in {TICKS:,} ticks", f"{forward:.2f} s")
    print_row(f"The slowest of {STEPS} steps back from there", f"{back * 1000:.1f} ms")
    print_row("Reverse continue to the first tick", f"{reverse:.2f} s")


if __name__ == "__main__":
    main()
