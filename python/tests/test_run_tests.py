import os
import shutil
import signal
import threading

import pytest

from datapack_sandbox import SandboxError, run_tests


@pytest.fixture
def bank(tmp_path, examples):
    return shutil.copytree(examples / "bank", tmp_path / "bank")


def test_each_test_has_its_verdict(bank):
    assert run_tests(bank)
    (bank / "data/bank/test/find.mcfunction").write_text("locate biome plains")
    (bank / "data/bank/test/wrong.mcfunction").write_text("assert entity @e[type=pig]")
    report = run_tests(bank, filter=["bank:find", "bank:wrong", "bank:deposit"])
    assert not report
    assert [test.verdict for test in report.tests] == ["passed", "inconclusive", "failed"]
    assert [(doubt.code, doubt.gap) for doubt in report.tests[1].doubts] == [("unsupported", "asked")]
    assert report.tests[2].failures[0].code == "ASSERTION_FAILED"
    assert str(report).endswith("1 of 3 tests passed")
    assert run_tests(bank, skip="bank:wrong", unsupported="warn")


def test_a_file_that_does_not_load_fails_the_run(bank):
    (bank / "data/bank/function/broken.mcfunction").write_text("sya hi")
    report = run_tests(bank)
    assert not report
    assert [(error.severity, error.code) for error in report.load_errors] == [("error", "syntax")]
    assert run_tests(bank, allow="syntax")


def test_a_selection_of_nothing_raises(bank):
    with pytest.raises(SandboxError, match="did you mean `bank:deposit`"):
        run_tests(bank, filter="bank:depsoit")


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_stops_a_run(bank):
    (bank / "data/bank/test/forever.mcfunction").write_text("# @timeout 2000000000\nawait entity @e[type=pig]")
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        run_tests(bank)
