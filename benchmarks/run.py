"""Times `dps`, checks each answer, and prints the tables of docs/internals/performance.md.

    python3 benchmarks/run.py target/dist/dps [--bookshelf FOLDER]

The JVM implementation's times are in baseline.json, with that of a fixed Python loop on the same machine.
This run times the loop again and scales them by it, so the ratios are estimates.
"""

from __future__ import annotations

import argparse
import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import real_workloads
import workloads
from client import NO_LIMITS, Server, write_pack
from workloads import Workload

WORKLOADS = workloads.WORKLOADS | real_workloads.WORKLOADS
AVERAGED = ["arithmetic", "recursion", "macros", "entities", "neighbours", "blocks"]
RUNS = 10


@dataclass(frozen=True, order=True)
class Figure:
    seconds: float
    peak_mib: float


def best_of(runs: int, action: Callable[[], object]) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return min(times)


def measure(program: str, name: str, scale: float, seed: int) -> Figure:
    workload = WORKLOADS[name](scale, random.Random(seed))
    with tempfile.TemporaryDirectory() as pack:
        write_pack(Path(pack), workload.functions, workload.files)
        # A file is read once for each process, so timing that takes several.
        processes = 3 if name in ("large_pack", "templates") else 1
        return min(measure_in_process(program, name, pack, workload) for _ in range(processes))


def measure_in_process(program: str, name: str, pack: str, workload: Workload) -> Figure:
    with Server(program) as server:

        def create() -> None:
            server.call("createSandbox", packs=[pack], limits=NO_LIMITS, traceMode="off", commandFeedback=False)

        def run() -> None:
            server.call("runFunction", id="b:main")

        def try_and_undo() -> None:
            server.call("saveCheckpoint")
            run()
            server.call("restoreCheckpoint")

        seconds = best_of(1, create)
        server.call("runCommand", command="gamerule max_command_sequence_length 2147483647")
        if workload.players:
            server.call("applyWorldFixture", world={"players": [{"name": player} for player in workload.players]})
        server.call("runFunction", id="b:setup")
        if name == "large_world":
            server.call("configure", traceMode="full", commandFeedback=True)
            seconds = best_of(RUNS, try_and_undo)
        elif workload.ticks:
            server.call("configure", simulate=True)
            seconds = best_of(RUNS, lambda: server.call("tick", count=workload.ticks))
        elif name != "large_pack":
            seconds = best_of(1 if name == "templates" else RUNS, run)
        run()
        peak_mib = server.peak_mib()
        answer = server.call("query", holder="#answer", objective="b")["value"]
        if answer != workload.answer:
            raise SystemExit(f"{name} gave {answer} in place of {workload.answer}")
        return Figure(seconds, peak_mib)


def measure_startup(program: str) -> Figure:
    started = time.perf_counter()
    with Server(program) as server:
        server.call("createSandbox")
        server.call("runCommand", command="say hi")
        return Figure(time.perf_counter() - started, server.peak_mib())


def mixed_commands(count: int) -> list[str]:
    shapes = [
        "scoreboard players add #n{} t 1",
        "data modify storage b:s list append value {}",
        "summon marker {} 64 0",
        "setblock {} 64 0 stone",
        "say {}",
    ]
    return [shapes[index % len(shapes)].format(index) for index in range(count)]


def measure_traced(program: str, count: int) -> Figure:
    """Commands of several kinds, a request each, with the full traces that `serve` keeps by default."""
    with Server(program) as server:
        server.call("createSandbox", limits=NO_LIMITS)
        server.call("runCommand", command="scoreboard objectives add t dummy")
        commands = mixed_commands(count)
        seconds = best_of(1, lambda: all(server.call("runCommand", command=command) for command in commands))
        return Figure(seconds, server.peak_mib())


def measure_traced_function(program: str, count: int, keeps_answer: bool) -> Figure:
    """The same commands as one function, until the whole answer has arrived."""
    with tempfile.TemporaryDirectory() as pack, Server(program) as server:
        write_pack(Path(pack), {"b:main": "\n".join(mixed_commands(count))})
        server.call("createSandbox", packs=[pack], limits=NO_LIMITS)
        server.call("runCommand", command="scoreboard objectives add t dummy")
        read = server.exchange if keeps_answer else server.drain
        answers = []
        figure = Figure(best_of(1, lambda: answers.append(read("runFunction", id="b:main"))), server.peak_mib())
        if answers[0] is not None and len(json.loads(answers[0])["result"]["traces"]) != count:
            raise SystemExit("the traced function did not give a trace for each command")
        return figure


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", help="a release build of dps")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bookshelf", type=Path, help="a folder with the packs of Bookshelf 4.1.1")
    args = parser.parse_args()

    baseline = json.loads(Path(__file__).with_name("baseline.json").read_text())
    loop = best_of(15, lambda: sum(i * i % 7 for i in range(1_000_000)))
    jvm_seconds = {name: seconds * loop / baseline["yardstick"] for name, seconds in baseline["seconds"].items()}
    print(f"The Python loop took {loop * 1000:.0f} ms.\n")

    print_row("Workload", "ms", "Peak MiB", "Times the JVM's speed", "Time at scale 10", "Memory at scale 10")
    print_row("---", *["--:"] * 5)
    ratios = {}
    for name in WORKLOADS:
        small, large = (measure(args.program, name, scale, args.seed) for scale in (1, 10))
        if name in jvm_seconds:
            ratios[name] = jvm_seconds[name] / small.seconds
        print_row(
            f"`{name}`",
            f"{small.seconds * 1000:.2f}",
            f"{small.peak_mib:.0f}",
            f"{ratios[name]:,.1f}" if name in ratios else "",
            f"{large.seconds / small.seconds:.1f}x",
            f"{large.peak_mib / small.peak_mib:.1f}x",
        )
    startup = min(measure_startup(args.program) for _ in range(RUNS))
    ratio = jvm_seconds["startup"] / startup.seconds
    print_row("`startup`", f"{startup.seconds * 1000:.2f}", f"{startup.peak_mib:.0f}", f"{ratio:.1f}", "", "")
    print(f"\nGeometric mean of {', '.join(AVERAGED)}: {statistics.geometric_mean(ratios[n] for n in AVERAGED):.1f}\n")

    print_row("Traced commands", "ms", "Peak MiB")
    print_row("--:", "--:", "--:")
    for count in (12_500, 25_000, 50_000):
        figure = measure_traced(args.program, count)
        print_row(f"{count:,}", f"{figure.seconds * 1000:.0f}", f"{figure.peak_mib:.0f}")
    for label, keeps_answer in (("50,000 in one function", True), ("The same, with the answer thrown away", False)):
        figure = min(measure_traced_function(args.program, 50_000, keeps_answer) for _ in range(3))
        print_row(label, f"{figure.seconds * 1000:.0f}", f"{figure.peak_mib:.0f}")

    if args.bookshelf:
        command = [args.program, "test", args.bookshelf]
        seconds = best_of(RUNS, lambda: subprocess.run(command, capture_output=True, check=False))
        print(f"\nAll of Bookshelf's tests, from start to exit: {seconds * 1000:.0f} ms")


if __name__ == "__main__":
    main()
