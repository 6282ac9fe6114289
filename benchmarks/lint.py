"""Times `dps lint`, checks that it finds the planted mistakes, and prints a table of docs/internals/performance.md.

Usage: python3 benchmarks/lint.py target/dist/dps [--bookshelf FOLDER]
"""

from __future__ import annotations

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from client import write_pack
from run import best_of, print_row

FUNCTIONS = 2_000
FUNCTIONS_PER_MISTAKE = 100
RUNS = 5


def function(number: int, count: int) -> str:
    """Each function has names of its own, so the names grow with the pack."""
    tag = "marekd" if number % FUNCTIONS_PER_MISTAKE == 0 else "marked"
    return "\n".join(
        [
            f"scoreboard objectives add b.timer{number} dummy",
            f"scoreboard players set #limit{number} b.timer{number} 20",
            f'summon marker ~ ~ ~ {{Tags:["b.marked{number}"],data:{{room{number}:1}}}}',
            f"data modify storage b:state room{number} set value {{round:1,players:[]}}",
            f"execute store result score @s b.timer{number} run data get storage b:state room{number}.round",
            f"execute if score @s b.timer{number} > #limit{number} b.timer{number} run say Over",
            f"execute as @e[tag=b.{tag}{number},nbt={{OnGround:1b}}] at @s run function b:f{(number * 7 + 1) % count}",
            f'tellraw @a {{score:{{name:"@s",objective:"b.timer{number}"}}}}',
            f"function b:m{number} {{round:{number}}}",
        ]
    )


def lint(program: str, pack: Path) -> list[str]:
    """The code of each warning and error."""
    done = subprocess.run([program, "lint", str(pack), "--format", "json"], capture_output=True, check=False)
    return [problem["code"] for problem in json.loads(done.stdout)["problems"] if problem["severity"] != "note"]


def seconds(program: str, count: int) -> float:
    pairs = count // 2
    functions = {f"b:f{number}": function(number, pairs) for number in range(pairs)}
    functions |= {f"b:m{number}": f"$tag @s add b.round{number}_$(round)" for number in range(pairs)}
    with tempfile.TemporaryDirectory() as folder:
        pack = Path(folder)
        write_pack(pack, functions)
        found = lint(program, pack)
        if found != ["unknown-tag"] * (pairs // FUNCTIONS_PER_MISTAKE):
            raise SystemExit(f"lint found {found}")
        return best_of(RUNS, lambda: lint(program, pack))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", help="a release build of dps")
    parser.add_argument("--bookshelf", type=Path, help="a folder that holds Bookshelf's packs")
    args = parser.parse_args()

    print_row("Packs", "Time", "Time at scale 10")
    print_row("---", *["--:"] * 2)
    small, large = (seconds(args.program, count) for count in (FUNCTIONS, FUNCTIONS * 10))
    print_row(f"{FUNCTIONS:,} generated functions", f"{small * 1000:.0f} ms", f"{large / small:.1f}x")
    if args.bookshelf:
        print_row("Bookshelf", f"{best_of(RUNS, lambda: lint(args.program, args.bookshelf)) * 1000:.0f} ms", "")


if __name__ == "__main__":
    main()
