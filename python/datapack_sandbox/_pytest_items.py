"""Game tests, manifests and the loading of the packs, as pytest's items."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest

from datapack_sandbox import Diagnostic, SandboxError, _native
from datapack_sandbox._pytest_project import PROJECT
from datapack_sandbox._records import diagnostics_from_json
from datapack_sandbox._testing import read_test_report

HOW_TO_ACCEPT = "`dps_allow` or `dps_unsupported` accepts a gap."


def listed(problems: Sequence[Diagnostic]) -> str:
    return "\n".join(map(str, problems))


class DatapackItem(pytest.Item):
    """A test whose failure is in a pack, so that a Python traceback would say nothing."""

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, SandboxError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name

    def conclude(self, report_json: str, other_failure: str | None) -> None:
        report = read_test_report(json.loads(report_json))
        self.add_report_section("call", "test log", "\n".join(report.log))
        self.add_report_section("call", "datapack warnings", listed(report.warnings))
        parts = [] if report.verdict == "passed" else [str(report)]
        if report.optional and parts and not other_failure:
            pytest.xfail(f"marked @optional: {parts[0]}")
        if report.doubts:
            parts.append(HOW_TO_ACCEPT)
        if parts or other_failure:
            pytest.fail("\n".join(filter(None, [other_failure, *parts])), pytrace=False)


class LoadItem(DatapackItem):
    """Fails a run in which some file of the packs does not load, as the test mods do."""

    def __init__(self, *, errors: list[Diagnostic], **node: Any) -> None:
        super().__init__(**node)
        self._errors = errors

    def runtest(self) -> None:
        pytest.fail(f"not every file loads:\n{listed(self._errors)}", pytrace=False)


class GameTestFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            tests = self.config.stash[PROJECT].game_tests
        except SandboxError as error:
            raise self.CollectError(str(error)) from None
        for version, test in tests.get(self.path.resolve(), ()):
            name = f"{test.id()}[{version}]" if version else test.id()
            yield GameTestItem.from_parent(self, name=name, test=test, version=version)


class GameTestItem(DatapackItem):
    def __init__(self, *, test: _native.GameTest, version: str | None, **node: Any) -> None:
        super().__init__(**node)
        self._test = test
        self.version = version

    def runtest(self) -> None:
        project = self.config.stash[PROJECT]
        world = project.world(self.version, for_game_tests=True)
        self.conclude(*self._test.run(world._native, project.acceptance))


class ManifestFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            manifest = _native.Manifest(self.path)
            versions = manifest.versions(self.config.stash[PROJECT].chosen_versions)
        except SandboxError as error:
            raise self.CollectError(str(error)) from None
        for version in versions:
            name = f"{self.path.name.removesuffix('.dps.json')}[{version}]"
            yield ManifestItem.from_parent(self, name=name, manifest=manifest, version=version)


class ManifestItem(DatapackItem):
    def __init__(self, *, manifest: _native.Manifest, version: str, **node: Any) -> None:
        super().__init__(**node)
        self._manifest = manifest
        self._version = version

    def runtest(self) -> None:
        report, errors = self.config.stash[PROJECT].manifest_runner.run(self._manifest, self._version)
        self.conclude(report, listed(diagnostics_from_json(errors)))
