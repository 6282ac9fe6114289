"""Times simulated ticks, checks where the entities end, and prints a table of docs/internals/performance.md.

Usage: python3 benchmarks/simulation.py target/dist/dps
"""

from __future__ import annotations

import argparse
import math
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from client import NO_LIMITS, Server, write_pack
from run import print_row

SPACING = 2
GROUPS = 8
RUNS = 3


@dataclass
class Scene:
    """Its setup, the ticks that pass before and during the timing, and what all its entities must then match."""

    commands: list[str]
    settling_ticks: int
    timed_ticks: int
    outcome: str
    functions: dict[str, list[str]] = field(default_factory=dict)


def item(count: int) -> str:
    return f'Item:{{id:"minecraft:stone",count:{count}}}'


def side_of(count: int) -> int:
    return math.isqrt(count - 1) + 1


def places(count: int) -> Iterator[tuple[int, int]]:
    return ((index % side_of(count) * SPACING, index // side_of(count) * SPACING) for index in range(count))


def floor(count: int) -> list[str]:
    end = side_of(count) * SPACING + 16
    return [f"fill -16 0 {z} {end} 0 {z} stone" for z in range(-16, end + 1)]


def falling(count: int, rng: random.Random) -> Scene:
    """Items, orbs, armour stands and mobs among pillars, all thrown up and sideways every 20 ticks, so none sleeps."""
    kinds = [("item", f"{item(64)},"), ("experience_orb", ""), ("armor_stand", ""), ("pig", "Invulnerable:1b,")]
    end = side_of(count) * SPACING
    walls = [f"fill {a} 1 {b} {c} 12 {d} stone" for a, b, c, d in ((-1, -1, end, -1), (-1, -1, -1, end))]
    walls += [f"fill {a} 1 {b} {end} 12 {end} stone" for a, b in ((-1, end), (end, -1))]
    commands = [*floor(count), *walls, "function b:throw"]
    for index, (x, z) in enumerate(places(count)):
        kind, nbt = kinds[index % len(kinds)]
        if kind == "experience_orb":
            # Orbs of one value would merge.
            nbt = f"Value:{index}s,"
        commands.append(f"summon {kind} {x}.5 {rng.uniform(2, 6):.2f} {z}.5 {{{nbt}Tags:[t{rng.randrange(GROUPS)}]}}")
        if index % 5 == 0:
            commands.append(f"fill {x + 1} 1 {z + 1} {x + 1} 12 {z + 1} stone")
    functions = {}
    # Each throw undoes the last, so that the entities stay spread out.
    ways = [(rng.uniform(-0.3, 0.3), rng.uniform(-0.3, 0.3)) for _ in range(GROUPS)]
    for name, following, sign in (("throw", "return", 1), ("return", "throw", -1)):
        motions = [f"[{x * sign:.3f}d,0.35d,{z * sign:.3f}d]" for x, z in ways]
        command = "execute as @e[tag=t{}] run data modify entity @s Motion set value {}"
        lines = [command.format(group, motion) for group, motion in enumerate(motions)]
        functions[f"b:{name}"] = [*lines, f"schedule function b:{following} 20t"]
    return Scene(commands, 0, 600, f"x=0,y=1,z=0,dx={end},dy=11,dz={end}", functions)


def resting(count: int, rng: random.Random) -> Scene:
    """Items that lie on a floor and grow older."""
    summons = [f"summon item {x}.5 {rng.uniform(1, 2):.2f} {z}.5 {{{item(1)}}}" for x, z in places(count)]
    return Scene(floor(count) + summons, 20, 5000, "nbt={Age:5020s,OnGround:1b}")


SCENES: list[tuple[Callable[[int, random.Random], Scene], int]] = [(falling, 1_000), (resting, 10_000)]


def seconds_per_tick(program: str, scene: Scene, count: int) -> float:
    with tempfile.TemporaryDirectory() as pack, Server(program) as server:
        functions = {"b:setup": scene.commands, **scene.functions}
        write_pack(Path(pack), {name: "\n".join(lines) + "\n" for name, lines in functions.items()})
        server.call("createSandbox", packs=[pack], limits=NO_LIMITS, traceMode="off", commandFeedback=False)
        server.call("configure", simulate=True)
        server.call("runCommand", command="gamerule max_command_sequence_length 2147483647")
        server.call("runCommand", command="scoreboard objectives add b dummy")
        server.call("runFunction", id="b:setup")
        server.call("tick", count=scene.settling_ticks)
        server.call("saveCheckpoint")
        times = []
        for _ in range(RUNS):
            server.call("restoreCheckpoint")
            started = time.perf_counter()
            server.call("tick", count=scene.timed_ticks)
            times.append(time.perf_counter() - started)
        server.call("runCommand", command=f"execute store result score #answer b if entity @e[{scene.outcome}]")
        answer = server.call("query", holder="#answer", objective="b")["value"]
        if answer != count:
            raise SystemExit(f"{answer} of {count} entities match {scene.outcome}")
        return min(times) / scene.timed_ticks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", help="a release build of dps")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    print_row("Workload", "Entities", "Ticks a second", "Time at scale 10")
    print_row("---", *["--:"] * 3)
    for make, count in SCENES:
        sizes = (count, count * 10)
        small, large = (seconds_per_tick(args.program, make(n, random.Random(args.seed)), n) for n in sizes)
        print_row(f"`{make.__name__}`", f"{count:,}", f"{1 / small:,.0f}", f"{large / small:.1f}x")


if __name__ == "__main__":
    main()
