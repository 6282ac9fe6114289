"""Runs Minecraft: Java Edition datapacks without the game.

>>> sandbox = Sandbox(functions={"demo:double": "$return run data get storage demo:io n $(by)"})
>>> sandbox.run("data merge storage demo:io {n: 21}").success
True
>>> sandbox.call("demo:double", {"by": 2}).value
42
"""

from datapack_sandbox import _native, nbt
from datapack_sandbox._records import (
    Block,
    Change,
    Coverage,
    Diagnostic,
    Entity,
    Frame,
    FunctionCoverage,
    Output,
    Picture,
    Result,
    SandboxError,
    Segment,
)
from datapack_sandbox._sandbox import Sandbox, diff
from datapack_sandbox._testing import SuiteReport, TestReport, run_tests
from datapack_sandbox._world import Border, BossBar, Schedule, Team

__all__ = [
    "GAME_VERSIONS",
    "Block",
    "Border",
    "BossBar",
    "Change",
    "Coverage",
    "Diagnostic",
    "Entity",
    "Frame",
    "FunctionCoverage",
    "Output",
    "Picture",
    "Result",
    "Sandbox",
    "SandboxError",
    "Schedule",
    "Segment",
    "SuiteReport",
    "Team",
    "TestReport",
    "diff",
    "nbt",
    "run_tests",
]

__version__: str = _native.VERSION

GAME_VERSIONS: tuple[str, ...] = tuple(_native.game_versions())
"""The supported versions of the game, oldest first."""
