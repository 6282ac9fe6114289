"""The pytest plugin: the `sandbox` fixture, and game tests and manifests as test items."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path

import pytest

from datapack_sandbox import Diagnostic, Sandbox, SandboxError
from datapack_sandbox._pytest_items import HOW_TO_ACCEPT, GameTestFile, GameTestItem, LoadItem, ManifestFile, listed
from datapack_sandbox._pytest_project import PROJECT, Project

_SHOWN_WARNINGS = 5

SANDBOX = pytest.StashKey[Sandbox]()
SHARED_DOUBTS = pytest.StashKey[list[Diagnostic]]()
LOAD_WARNINGS = pytest.StashKey[dict[Diagnostic, None]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("datapack-sandbox").addoption(
        "--dps-version",
        action="append",
        metavar="VERSION",
        help="run datapack tests in this game version, or in `all` that the pack declares; repeatable",
    )
    parser.addini("dps_packs", "datapacks to load, lowest first (default: the root, if a pack)", type="paths")
    parser.addini("dps_versions", "game versions, as for --dps-version", type="args")
    parser.addini("dps_world", "a fixture file for the world of the `sandbox` fixture")
    parser.addini("dps_game_data", "your copy of the game's jar, for its own loot tables and recipes")
    parser.addini("dps_allow", "problems to accept, each as CODE[:ID_GLOB]", type="args")
    parser.addini("dps_unsupported", "accept what is not modelled (warn or ignore), or fail at it (error)")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[PROJECT] = Project(config)
    config.stash[LOAD_WARNINGS] = {}


def pytest_report_header(config: pytest.Config) -> list[str]:
    versions = _versions(config)
    return [f"game versions: {', '.join(versions)}"] if versions else []


def pytest_sessionstart(session: pytest.Session) -> None:
    _versions(session.config)


def _versions(config: pytest.Config) -> list[str]:
    try:
        return config.stash[PROJECT].chosen_versions
    except SandboxError as error:
        raise pytest.UsageError(str(error)) from None


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    versions = _versions(metafunc.config)
    if versions and "dps_version" in metafunc.fixturenames:
        metafunc.parametrize("dps_version", versions, indirect=True, scope="session")


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    return config.stash[PROJECT].ignores(collection_path)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name.endswith(".dps.json") and not file_path.name.startswith("."):
        return ManifestFile.from_parent(parent, path=file_path)
    if parent.config.stash[PROJECT].may_hold_game_tests(file_path):
        return GameTestFile.from_parent(parent, path=file_path)
    return None


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(session: pytest.Session, items: list[pytest.Item]) -> None:
    """Adds a failing item for each version in which a file does not load, if any chosen test uses the packs."""
    project = session.config.stash[PROJECT]
    uses_packs = (isinstance(item, GameTestItem) or "dps_world" in getattr(item, "fixturenames", ()) for item in items)
    for version in project.versions if project.packs and any(uses_packs) else ():
        # Packs that cannot be opened at all fail each test that uses them.
        with suppress(SandboxError):
            errors, warnings = project.load_problems(version)
            session.config.stash[LOAD_WARNINGS].update(dict.fromkeys(warnings))
            if errors:
                name = f"loading[{version}]" if version else "loading"
                items.append(LoadItem.from_parent(session, name=name, nodeid=f"datapacks::{name}", errors=errors))


def pytest_terminal_summary(terminalreporter: "pytest.TerminalReporter", config: pytest.Config) -> None:
    warnings = [*config.stash[LOAD_WARNINGS]]
    if warnings:
        terminalreporter.section("warnings of loading the datapacks", yellow=True)
        terminalreporter.line(listed(warnings[:_SHOWN_WARNINGS]))
    if len(warnings) > _SHOWN_WARNINGS:
        terminalreporter.line(f"and {len(warnings) - _SHOWN_WARNINGS} more, which `dps lint` prints")


@pytest.fixture(scope="session")
def dps_version(request: pytest.FixtureRequest) -> str | None:
    """The game version of this test, or `None` for the one that the packs declare."""
    version: str | None = getattr(request, "param", None)
    return version


@pytest.fixture(scope="session")
def dps_world(pytestconfig: pytest.Config, dps_version: str | None) -> Sandbox:
    """The world that each `sandbox` is forked from. Override it to prepare something once for all tests."""
    return pytestconfig.stash[PROJECT].world(dps_version)


@pytest.fixture
def sandbox(request: pytest.FixtureRequest, dps_world: Sandbox) -> Iterator[Sandbox]:
    """A world of this test's own, with the configured packs loaded."""
    fork = dps_world.fork()
    request.node.stash[SANDBOX] = fork
    request.node.stash[SHARED_DOUBTS] = request.config.stash[PROJECT].doubts(fork)
    yield fork
    del request.node.stash[SANDBOX]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Fails a test that would pass although its sandbox was asked for something that it lacks."""
    yield
    if SANDBOX in item.stash:
        doubts = item.config.stash[PROJECT].doubts(item.stash[SANDBOX])
        own = [doubt for doubt in doubts if doubt not in item.stash[SHARED_DOUBTS]]
        if own:
            pytest.fail(f"inconclusive\n{listed(own)}\n{HOW_TO_ACCEPT}", pytrace=False)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> None:
    """Adds the sandbox's warnings to a failure, which they often explain."""
    if call.when == "call" and call.excinfo and SANDBOX in item.stash:
        item.add_report_section("call", "datapack warnings", listed(item.stash[SANDBOX].warnings))
