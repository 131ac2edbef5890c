"""Set up a private environment beside this file, then open the trainer or run its tests.

python3 run.py              open the window
python3 run.py test [ARGS]  run the tests; ARGS go to pytest
python3 run.py ARGS         any bidtrainer command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras: str) -> None:
    """Install the project, unless this pyproject.toml has been installed here already."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / "installed.txt"
    installed = stamp.read_text("ascii") if stamp.exists() and PYTHON.exists() else ""
    if installed in (digest + extras, digest + "[dev]"):
        return
    print("Setting up. This takes a minute or two, the first time only.", file=sys.stderr)
    try:
        venv.create(ENVIRONMENT, with_pip=True)
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("Python cannot make an environment. On Debian or Ubuntu, install python3-venv.")
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", "." + extras]
    if subprocess.call([str(PYTHON), *install], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed: see pip's message above.")
    subprocess.call([str(PYTHON), "-m", "compileall", "-q", "trainer"], cwd=ROOT)  # a quick start
    stamp.write_text(digest + extras, "ascii")


def main(arguments: list[str]) -> int:
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit(f"The trainer needs Python 3.11, 3.12 or 3.13, not {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        set_up("[dev]")
        options = arguments[1:] or ["-n", "auto", "--maxprocesses", "4"]
        return subprocess.call([str(PYTHON), "-m", "pytest", *options], cwd=ROOT)
    set_up("")
    return subprocess.call([str(PYTHON), "-m", "trainer", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
