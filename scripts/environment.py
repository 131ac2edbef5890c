"""What ``run.py`` does once it knows that this Python will do."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras: str) -> None:
    """Install the project, unless this pyproject.toml has been installed here already."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / "installed.txt"
    installed = stamp.read_text("ascii") if stamp.exists() and PYTHON.exists() else ""
    if installed in (digest + extras, digest + "[dev]"):
        return
    stamp.unlink(missing_ok=True)  # or a set-up that is stopped half way might pass for whole
    print("Setting up. This takes a minute or two, the first time only.", file=sys.stderr)
    try:
        venv.create(ENVIRONMENT, with_pip=True)
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("Python cannot make an environment. On Debian or Ubuntu, install python3-venv.")
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", "." + extras]
    if (done := quietly(*install)).returncode:
        sys.stderr.buffer.write(done.stdout)
        sys.exit("The libraries could not be installed: see pip's message above.")
    quietly("-m", "compileall", "-q", "trainer")  # for a quick start
    stamp.write_text(digest + extras, "ascii")


def quietly(*arguments: str) -> "subprocess.CompletedProcess[bytes]":
    """Its output is held back, since Ctrl-C reaches it too and would bring a traceback."""
    command = [str(PYTHON), *arguments]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def hand_over(*arguments: str, folder: "Path | None" = None) -> int:
    """From here on Ctrl-C is the program's to answer: it may have work to save first."""
    signal.signal(signal.SIGINT, lambda *_: None)
    status = subprocess.call([str(PYTHON), *arguments], cwd=folder)
    return 128 - status if status < 0 else status


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        set_up("[dev]")
        options = arguments[1:] or ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
        return hand_over("-m", "pytest", *options, folder=ROOT)
    set_up("")
    if arguments[:1] == ["installer"]:
        return hand_over("-m", "installer", *arguments[1:], folder=ROOT)
    return hand_over("-m", "trainer", *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        print("Stopped. Run it again to finish setting up.", file=sys.stderr)
        sys.exit(130)
