"""Ctrl-C in ``run.py``."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="sends a signal to a process group")

# It stands in for the environment's Python: pip and the trainer say when they have started.
PYTHON = f"""#!{sys.executable}
import pathlib, sys, time
if sys.argv[2] == pathlib.Path(__file__).with_name("slow").read_text():
    try:
        with open(pathlib.Path(__file__).with_name("started"), "w") as pipe:
            pipe.write("yes")
        time.sleep(60)
    except KeyboardInterrupt:
        if sys.argv[2] == "pip":
            raise
        time.sleep(0.5)
        print("saved")
"""
WITHOUT_VENV = (
    "import runpy, signal, venv; venv.create = lambda *a, **k: None; "
    "signal.signal(signal.SIGINT, signal.default_int_handler); "
    "runpy.run_path('run.py', run_name='__main__')"
)


@pytest.mark.parametrize(
    ("slow", "status", "output", "is_set_up"),
    [("pip", 130, "", False), ("trainer", 0, "saved", True)],
)
def test_ctrl_c_brings_no_traceback(tmp_path, pytestconfig, slow, status, output, is_set_up):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(pytestconfig.rootpath / name, tmp_path)
    (programs := tmp_path / ".venv" / "bin").mkdir(parents=True)
    (programs / "python").write_text(PYTHON)
    (programs / "python").chmod(0o755)
    (programs / "slow").write_text(slow)
    os.mkfifo(programs / "started")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", WITHOUT_VENV]
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as process:
        (programs / "started").read_text()
        os.killpg(process.pid, signal.SIGINT)
        said, complaints = process.communicate()
    assert "Traceback" not in complaints
    assert (process.returncode, said.strip()) == (status, output)
    assert (tmp_path / ".venv" / "installed.txt").exists() is is_set_up
