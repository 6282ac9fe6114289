import json
import shutil

import pytest


@pytest.fixture
def project(pytester, examples):
    shutil.copytree(examples / "bank", pytester.path / "bank")
    pytester.makepyprojecttoml('[tool.pytest.ini_options]\ndps_packs = ["bank"]')
    return pytester


def test_game_tests_are_items_that_run_alone_too(project):
    project.runpytest().assert_outcomes(passed=3)
    project.runpytest("bank/data/bank/test/deposit.mcfunction::bank:deposit").assert_outcomes(passed=1)


def test_a_pack_at_the_root_needs_no_configuration(pytester, examples):
    shutil.copytree(examples / "bank", pytester.path, dirs_exist_ok=True)
    pytester.runpytest().assert_outcomes(passed=3)


def test_game_tests_are_found_in_a_zip(pytester, examples):
    shutil.make_archive("bank", "zip", examples / "bank")
    pytester.makepyprojecttoml('[tool.pytest.ini_options]\ndps_packs = ["bank.zip"]')
    pytester.runpytest().assert_outcomes(passed=3)


def test_a_failed_game_test_shows_its_line_and_both_sides(project):
    wrong = "scoreboard players set #a bank.balance 1\nassert score #a bank.balance matches 2\n"
    tests = project.path / "bank/data/bank/test"
    (tests / "wrong.mcfunction").write_text(wrong)
    (tests / "optional.mcfunction").write_text(f"# @optional\n{wrong}")
    (tests / "typo.mcfunction").write_text("asert entity @s")
    result = project.runpytest()
    result.assert_outcomes(passed=3, failed=3, xfailed=1)
    result.stdout.fnmatch_lines(["*wrong.mcfunction:2", "*expected: *2*", "*actual: *1*"])


def test_each_test_has_its_own_fork_of_a_world_prepared_once(project):
    project.makeconftest("""
        import pytest

        @pytest.fixture(scope="session")
        def dps_world(dps_world):
            world = dps_world.fork()
            world.run("scoreboard players add #runs bank.scratch 10")
            return world
    """)
    project.makepyfile("""
        import pytest

        @pytest.mark.parametrize("round", range(2))
        def test_fresh(sandbox, round):
            assert sandbox.run("scoreboard players add #runs bank.scratch 1").value == 11
    """)
    project.runpytest("-k", "fresh").assert_outcomes(passed=2, deselected=3)


def test_a_failure_shows_the_warnings_of_its_sandbox(project):
    (project.path / "bank/data/bank/function/typo.mcfunction").write_text("function bank:depsoit")
    project.makepyfile("def test_typo(sandbox): assert sandbox.call('bank:typo').value == 1")
    project.runpytest().stdout.fnmatch_lines(["*datapack warnings*", "*did you mean `bank:deposit`?"])


def test_versions_multiply_the_tests(pytester):
    pytester.makefile(".mcmeta", pack='{"pack": {"description": "", "pack_format": 61}}')
    pytester.makefile(".json", world='{"gameTime": 7}')
    pytester.makepyprojecttoml('[tool.pytest.ini_options]\ndps_world = "world.json"')
    pytester.makepyfile("""
        def test_version(sandbox, dps_version):
            assert (sandbox.version, sandbox.game_time) == (dps_version, 7)
    """)
    result = pytester.runpytest("-v", "--dps-version=all", "--dps-version=1.20.4,26.2")
    result.assert_outcomes(passed=3)
    result.stdout.fnmatch_lines(["*test_version?1.21.4? PASSED*"])
    result = pytester.runpytest("--dps-version=1.7")
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    result.stderr.fnmatch_lines(["*unknown game version `1.7`*"])


def test_manifests_are_items(project):
    for name, ten in (("right", 10), ("wrong", 11)):
        manifest = {
            "version": "26.2",
            "packs": ["bank"],
            "steps": [{"load": True}],
            "assertions": [{"score": {"target": "#ten", "objective": "bank.scratch", "equals": ten}}],
        }
        (project.path / f"{name}.dps.json").write_text(json.dumps(manifest))
    result = project.runpytest()
    result.assert_outcomes(passed=4, failed=1)
    result.stdout.fnmatch_lines(["*#ten*11*10*"])


def test_bad_input_is_a_collection_error_without_a_traceback(project):
    (project.path / "broken.dps.json").write_text("{")
    result = project.runpytest()
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["*INPUT_FORMAT*"])
    result.stdout.no_fnmatch_line("*pytest_plugin.py*")


def test_a_gap_that_a_test_asks_for_fails_it_unless_accepted(project):
    (project.path / "bank/data/bank/test/find.mcfunction").write_text("locate biome plains")
    project.makepyfile("def test_find(sandbox): assert sandbox.run('locate biome plains')")
    result = project.runpytest()
    result.assert_outcomes(passed=3, failed=2)
    result.stdout.fnmatch_lines(["bank:find: inconclusive", "*does not model*"])
    for setting in ("dps_unsupported=warn", "dps_unsupported=ignore", "dps_allow=unsupported"):
        project.runpytest("-o", setting).assert_outcomes(passed=5)


def test_a_file_that_does_not_load_fails_the_run(project):
    (project.path / "bank/data/bank/function/broken.mcfunction").write_text("sya hi")
    result = project.runpytest("-k", "deposit")
    result.assert_outcomes(passed=1, failed=1, deselected=2)
    result.stdout.fnmatch_lines(["*unknown command `sya`*", "FAILED datapacks::loading*"])
    project.runpytest("-o", "dps_allow=syntax:bank:broken").assert_outcomes(passed=3)


def test_a_manifest_with_an_unknown_key_or_another_version_does_not_pass_unseen(project):
    manifest = {"packs": ["bank"], "steps": [{"load": True}], "remark": "x"}
    (project.path / "a.dps.json").write_text(json.dumps(manifest))
    result = project.runpytest("a.dps.json", "--dps-version=26.1")
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["*remark*unknown-key*", "FAILED a.dps.json::a?26.1?*"])


def test_a_pack_in_a_build_folder_is_tested_and_nothing_else_there(pytester, examples):
    shutil.copytree(examples / "bank", pytester.path / "build/bank")
    (pytester.path / "build/test_stale.py").write_text("def test_stale(): assert False")
    pytester.makepyprojecttoml('[tool.pytest.ini_options]\ndps_packs = ["build/bank"]')
    pytester.runpytest().assert_outcomes(passed=3)
