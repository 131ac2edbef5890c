"""Run the tests on the oldest libraries that pyproject.toml allows, and on each Python it claims.

python3 scripts/matrix.py [--folder DIR] [--only oldest 3.13] [-- PYTEST ARGS]

Each Python is sought on the PATH, and then through pyenv and uv. One that is missing is a failure.
The environments are kept in the folder, so a second run installs little.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
OLDEST = "oldest"


def claimed_pythons() -> list[str]:
    first, beyond = map(int, re.findall(r"3\.(\d+)", PROJECT["requires-python"]))
    return [f"3.{minor}" for minor in range(first, beyond)]


def floors() -> list[str]:
    """Each library at exactly its floor, so pip refuses a floor that another library rules out."""
    return [each.partition(",")[0].replace(">=", "==") for each in PROJECT["dependencies"]]


def output_of(*command: str) -> str:
    """Empty if the program is missing or fails."""
    if shutil.which(command[0]) is None:
        return ""
    done = subprocess.run(command, capture_output=True, text=True)
    return "" if done.returncode else done.stdout.strip()


def candidates(version: str) -> Iterator[str]:
    yield sys.executable
    yield f"python{version}"
    yield output_of("py", f"-{version}", "-c", "import sys; print(sys.executable)")
    if prefix := output_of("pyenv", "prefix", version):
        yield str(Path(prefix, "bin", "python"))
    yield output_of("uv", "python", "find", version)


def find_python(version: str) -> str | None:
    question = "import sys; print('%d.%d' % sys.version_info[:2])"
    found = (each for each in candidates(version) if each)
    return next((each for each in found if output_of(each, "-c", question) == version), None)


def run(name: str, folder: Path, pytest_arguments: list[str]) -> str:
    """Set up one environment and test in it. Returns what went wrong, or nothing."""
    version = claimed_pythons()[0] if name == OLDEST else name
    python = folder / name / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        if (base := find_python(version)) is None:
            return f"Python {version} was not found: try 'uv python install {version}'"
        if subprocess.call([base, "-m", "venv", str(folder / name)]):
            return "the environment could not be made"
    wanted = floors() if name == OLDEST else ["--upgrade", "--upgrade-strategy", "eager"]
    install = ["pip", "install", "--quiet", "--disable-pip-version-check", "-e", ".[dev]", *wanted]
    if subprocess.call([str(python), "-m", *install], cwd=ROOT):
        return "the libraries could not be installed"
    if subprocess.call([str(python), "-m", "pytest", "-q", *pytest_arguments], cwd=ROOT):
        return "tests failed"
    return ""


def main() -> int:
    names = [OLDEST, *claimed_pythons()]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--folder", type=Path, default=ROOT / ".matrix")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("pytest_arguments", nargs="*")
    options = parser.parse_args()
    troubles = {}
    for name in options.only:
        print(f"== {name}", flush=True)
        troubles[name] = run(name, options.folder.resolve(), options.pytest_arguments)
    for name, trouble in troubles.items():
        print(f"{name:8}{trouble or 'passed'}")
    return any(troubles.values())


if __name__ == "__main__":
    sys.exit(main())
