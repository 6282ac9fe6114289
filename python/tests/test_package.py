import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import datapack_sandbox


def test_dps_is_the_native_program_of_the_same_version():
    program = Path(sysconfig.get_path("scripts"), "dps")
    assert not program.read_bytes().startswith(b"#!")
    assert datapack_sandbox.__version__ in subprocess.check_output([program, "--version"], text=True)


def test_the_stubs_match_the_native_module(tmp_path):
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "datapack_sandbox._native"], cwd=tmp_path, check=True)


def test_the_first_example_of_the_manual_runs(examples, monkeypatch):
    monkeypatch.chdir(examples.parent)
    manual = Path("docs/guides/python.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {})
