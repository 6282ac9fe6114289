"""The build backend: maturin's, with the native `dps` program added to the wheel's scripts.

Maturin builds either a program or a module. So this builds the program first, and leaves it in the folder that
maturin copies into the wheel. `DPS_BUILD_PROFILE` names the cargo profile of both, and cargo's own variables, such
as `CARGO_TARGET_DIR`, apply to both.
"""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin

Settings = Mapping[str, Any] | None

SCRIPTS = Path("target/wheel-data/scripts")


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    return maturin.build_wheel(wheel_directory, _build_program(config_settings), metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    return maturin.build_editable(wheel_directory, _build_program(config_settings), metadata_directory)


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    _prepare()
    return maturin.build_sdist(sdist_directory, config_settings)


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: Settings = None) -> str:
    _prepare()
    return maturin.prepare_metadata_for_build_wheel(metadata_directory, config_settings)


prepare_metadata_for_build_editable = prepare_metadata_for_build_wheel


def _prepare() -> None:
    if shutil.which("cargo") is None:
        raise SystemExit("Building datapack-sandbox from source needs Rust: see https://rustup.rs")
    shutil.rmtree(SCRIPTS, ignore_errors=True)
    SCRIPTS.mkdir(parents=True)


def _build_program(config_settings: Settings) -> Settings:
    """Puts `dps` among the scripts, and gives the settings that build the module with the same profile."""
    _prepare()
    profile = ["--profile", os.environ.get("DPS_BUILD_PROFILE", "dist")]
    # Selecting the module as well gives the shared crates the features that maturin will ask for.
    packages = ["--package", "dps-cli", "--package", "dps-python", "--features", "dps-python/extension"]
    command = ["cargo", "build", "--locked", "--bin", "dps", *packages, *profile]
    messages = subprocess.check_output([*command, "--message-format", "json-render-diagnostics"])
    [program] = filter(None, (json.loads(line).get("executable") for line in messages.splitlines()))
    shutil.copy(program, SCRIPTS)
    return {"maturin.build-args": [*maturin.get_maturin_pep517_args(config_settings), *profile]}
