"""What the pytest plugin's settings describe."""

from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path

import pytest

from datapack_sandbox import Diagnostic, Sandbox, _native
from datapack_sandbox._records import diagnostics_from_json


class Project:
    """The configured packs, and the worlds that have been loaded from them."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._worlds: dict[tuple[str | None, bool], Sandbox] = {}
        is_pack = (config.rootpath / "pack.mcmeta").is_file()
        packs: list[Path] = config.getini("dps_packs") or ([config.rootpath] if is_pack else [])
        self.packs = [pack.resolve() for pack in packs]
        self.game_data = self._path("dps_game_data")
        self._unsupported = config.getini("dps_unsupported") or None
        self.acceptance: tuple[list[str], str | None] = (config.getini("dps_allow"), self._unsupported)
        self._entered: list[Path] = []

    @cached_property
    def chosen_versions(self) -> list[str]:
        """The versions that the command line or the configuration names."""
        given = self._config.getoption("dps_version") or self._config.getini("dps_versions")
        names = [name.strip() for value in given for name in value.split(",")]
        return list(dict.fromkeys(version for name in names for version in self._versions_named(name)))

    @property
    def versions(self) -> list[str | None]:
        """What to run with, where `None` is the version that the packs declare."""
        return [*self.chosen_versions] or [None]

    def world(self, version: str | None, *, for_game_tests: bool = False) -> Sandbox:
        """A world in which `#minecraft:load` has run. It is shared, so only forks of it may change."""
        key = (version, for_game_tests)
        if key not in self._worlds:
            world = Sandbox(
                *self.packs,
                version=version,
                world=None if for_game_tests else self._path("dps_world"),
                load=not for_game_tests,
                game_data=self.game_data,
                player=None if for_game_tests else "Steve",
                test_commands=for_game_tests,
                unsupported=self._unsupported or "warn",
                stop_on_error="never" if for_game_tests else "sources",
            )
            if for_game_tests:
                world._native.open_test_world()
            self._worlds[key] = world
        return self._worlds[key]

    def load_problems(self, version: str | None) -> tuple[list[Diagnostic], list[Diagnostic]]:
        """What keeps a file from loading under a test mod, and the other warnings of loading."""
        errors, warnings = self.world(version, for_game_tests=True)._native.load_problems(self.acceptance)
        return diagnostics_from_json(errors), diagnostics_from_json(warnings)

    def doubts(self, sandbox: Sandbox) -> list[Diagnostic]:
        """The warnings of a sandbox that make a test inconclusive."""
        return diagnostics_from_json(sandbox._native.doubts(self.acceptance))

    @cached_property
    def manifest_runner(self) -> _native.ManifestRunner:
        return _native.ManifestRunner(self.game_data, self.acceptance)

    @cached_property
    def game_tests(self) -> dict[Path, list[tuple[str | None, _native.GameTest]]]:
        """Each game test in each version, by its own file or else that of its zip."""
        tests: dict[Path, list[tuple[str | None, _native.GameTest]]] = {}
        for version in self.versions:
            for test in _native.game_tests(self.world(version, for_game_tests=True)._native):
                archive, separator, _ = test.file().partition(".zip!")
                file = Path(f"{archive}.zip" if separator else archive).resolve()
                tests.setdefault(file, []).append((version, test))
        return tests

    def may_hold_game_tests(self, file: Path) -> bool:
        is_test = file.suffix == ".mcfunction" and not {"test", "tests"}.isdisjoint(file.parts)
        return (is_test or file.suffix == ".zip") and any(map(file.resolve().is_relative_to, self.packs))

    def ignores(self, path: Path) -> bool | None:
        """Leads pytest through folders that it would pass over, such as `build`, to the packs alone."""
        resolved = path.resolve()
        if not any(pack.is_relative_to(resolved) or resolved.is_relative_to(pack) for pack in self.packs):
            return any(map(path.is_relative_to, self._entered)) or None
        if path.is_dir() and any(fnmatch(path.name, pattern) for pattern in self._config.getini("norecursedirs")):
            is_on_the_way = any(pack.is_relative_to(resolved) for pack in self.packs)
            if is_on_the_way or "data" in resolved.parts:
                self._entered.append(path)
                return False
        return None

    def _path(self, option: str) -> Path | None:
        path = self._config.getini(option)
        base = self._config.inipath.parent if self._config.inipath else self._config.rootpath
        return base / path if path else None

    def _versions_named(self, name: str) -> list[str]:
        supported = _native.game_versions()
        if name in supported:
            return [name]
        if name != "all":
            raise pytest.UsageError(f"unknown game version `{name}`; use `all` or {', '.join(supported)}")
        # Libraries come first, so the last pack is the one under test.
        declared = _native.declared_versions(self.packs[-1]) if self.packs else supported
        if not declared:
            raise pytest.UsageError(f"{self.packs[-1]} declares no supported version of the game")
        return declared


PROJECT = pytest.StashKey[Project]()
