"""``run.py``, and the file that starts it on a Mac."""

import ast
import os
import shutil
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs signals and a POSIX shell")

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
    (tmp_path / "scripts").mkdir()
    for name in ("run.py", "scripts/environment.py", "pyproject.toml"):
        shutil.copy(pytestconfig.rootpath / name, tmp_path / name)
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


@pytest.mark.parametrize(
    ("pretence", "found"),
    [
        ("sys.version_info, sys.version = (3, 10, 4), '3.10.4 (main)'", "not 3.10.4"),
        ("sys.version_info, sys.version = (3, 14, 0), '3.14.0 (main)'", "not 3.14.0"),
        ("sys.maxsize = 2**31 - 1", "64-bit"),
    ],
)
def test_an_unsupported_python_is_told_what_to_get(tmp_path, pytestconfig, pretence, found):
    shutil.copy(pytestconfig.rootpath / "run.py", tmp_path)
    code = f"import runpy, sys; {pretence}; runpy.run_path('run.py', run_name='__main__')"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    [sentence] = done.stderr.splitlines()
    assert done.returncode == 1
    assert found in sentence
    assert "Python 3.13 from python.org" in sentence


def test_run_has_no_syntax_that_an_old_python_would_choke_on(pytestconfig):
    source = (pytestconfig.rootpath / "run.py").read_text("ascii")
    newer = (ast.JoinedStr, ast.AnnAssign, ast.FunctionDef, ast.Starred, ast.NamedExpr)
    assert [node for node in ast.walk(ast.parse(source)) if isinstance(node, newer)] == []


def test_the_mac_file_runs_run_from_its_own_folder(tmp_path, pytestconfig):
    (folder := tmp_path / "Zoë's bridge").mkdir()
    opener = shutil.copy(pytestconfig.rootpath / "Bidding Trainer.command", folder)
    (folder / "run.py").write_text("import sys; print(sys.argv[1:]); sys.exit(7)")
    (programs := tmp_path / "bin").mkdir()
    (programs / "python3.13").symlink_to(sys.executable)
    environment = {"PATH": f"{programs}:/usr/bin:/bin"}
    done = subprocess.run(
        [opener, "a lesson.pbn"], cwd="/", env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (7, "['a lesson.pbn']\n")
