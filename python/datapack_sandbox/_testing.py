"""Running game tests and manifests, and their verdicts."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from datapack_sandbox import _native
from datapack_sandbox._inputs import StrPath
from datapack_sandbox._records import Diagnostic, SandboxError, read_diagnostic, read_error


@dataclass(frozen=True, kw_only=True)
class TestReport:
    """What became of one test on one version."""

    __test__: ClassVar[bool] = False

    id: str
    version: str
    verdict: Literal["passed", "failed", "optionalFailed", "inconclusive", "notRun"]
    optional: bool = field(repr=False)
    file: str = field(repr=False)
    failures: list[SandboxError] = field(repr=False)
    """What ended it, or did not hold."""
    mismatch: tuple[str, str] | None = field(repr=False)
    """What a failed `assert` or `await` wanted, and what it found."""
    explanation: list[str] = field(repr=False)
    """Why it found that: what it saw, then the lines that changed that or could have."""
    doubts: list[Diagnostic] = field(repr=False)
    """The gaps that make a test inconclusive."""
    gaps: list[Diagnostic] = field(repr=False)
    """The other gaps that it met, which change no verdict."""
    warnings: list[Diagnostic] = field(repr=False)
    log: list[str] = field(repr=False)

    def __str__(self) -> str:
        verdict = {"optionalFailed": "optional, and failed", "notRun": "not run"}.get(self.verdict, self.verdict)
        sides = ["  expected: {}\n  actual:   {}".format(*self.mismatch)] if self.mismatch else []
        problems = map(str, [*self.doubts, *self.gaps, *self.failures])
        return "\n".join([f"{self.id}: {verdict}", *problems, *sides, *(f"  {line}" for line in self.explanation)])


@dataclass(frozen=True, kw_only=True)
class SuiteReport:
    """A whole run. It is true if `dps test` would exit with 0."""

    passed: bool
    tests: list[TestReport]
    load_errors: list[Diagnostic]
    """What keeps a file from loading. Any fails the run."""
    denied_warnings: list[Diagnostic] = field(repr=False)
    errors: list[SandboxError] = field(repr=False)
    """What else fails the run, such as the teardown of an environment."""
    warnings: list[Diagnostic] = field(repr=False)
    """Those of loading, of `#minecraft:load` and of environments."""

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        others = [test for test in self.tests if test.verdict != "passed"]
        count = f"{len(self.tests) - len(others)} of {len(self.tests)} tests passed"
        return "\n\n".join(map(str, [*self.load_errors, *self.denied_warnings, *others, *self.errors, count]))


def run_tests(
    path: StrPath,
    *paths: StrPath,
    version: str | Sequence[str] = (),
    dialect: Literal["packtest", "ward"] | None = None,
    game_data: StrPath | None = None,
    filter: str | Sequence[str] = (),
    skip: str | Sequence[str] = (),
    allow: str | Sequence[str] = (),
    unsupported: Literal["warn", "ignore", "error"] | None = None,
    deny_warnings: bool = False,
    fail_fast: bool = False,
) -> SuiteReport:
    """Runs the game tests and manifests at these paths. The keywords are the flags of `dps test`."""
    passed, text = _native.run_tests(
        {
            "paths": [path, *paths],
            "versions": _several(version),
            "dialect": dialect,
            "game_data": game_data,
            "filter": _several(filter),
            "skip": _several(skip),
            "acceptance": (_several(allow), unsupported),
            "deny_warnings": deny_warnings,
            "fail_fast": fail_fast,
        }
    )
    report = json.loads(text)
    return SuiteReport(
        passed=passed,
        tests=[read_test_report(test) for test in report["tests"]],
        load_errors=_diagnostics(report["loadErrors"]),
        denied_warnings=_diagnostics(report["deniedWarnings"]),
        errors=[read_error(error) for error in report["errors"]],
        warnings=_diagnostics(report["loadWarnings"] + report["sharedWarnings"]),
    )


def read_test_report(fields: dict[str, Any]) -> TestReport:
    mismatch = fields.get("mismatch")
    return TestReport(
        id=fields["id"],
        version=fields["version"],
        verdict=fields["verdict"],
        optional=fields["optional"],
        file=fields["file"],
        failures=[read_error(failure) for failure in fields["failures"]],
        mismatch=(mismatch["expected"], mismatch["actual"]) if mismatch else None,
        explanation=_explanation(fields.get("explanation", {})),
        doubts=_diagnostics(fields["doubts"]),
        gaps=_diagnostics(fields["gaps"]),
        warnings=_diagnostics(fields["warnings"]),
        log=fields["log"],
    )


def _explanation(fields: dict[str, Any]) -> list[str]:
    lines = [fields["seen"]] if "seen" in fields else []
    for clue in fields.get("clues", []):
        place = ":".join(str(clue[key]) for key in ("file", "line") if key in clue)
        lines.append("  " * clue["depth"] + clue["message"].replace("\n", "; ") + (f" ({place})" if place else ""))
    return lines


def _several(texts: str | Sequence[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _diagnostics(records: list[dict[str, Any]]) -> list[Diagnostic]:
    return [read_diagnostic(fields) for fields in records]
