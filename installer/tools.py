"""The programs that the build runs, and where it keeps things."""

import shutil
import subprocess
from pathlib import Path

from trainer import __version__
from trainer.support.errors import InputError

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
SETUP_NAME = f"bidding-trainer-{__version__}-setup.exe"
PROGRAM_FOLDER = "bidtrainer-program"
"""Within the installed folder. All that is in it is ours, so an upgrade deletes it whole."""


def require(remedies: dict[str, str]) -> None:
    """Raise `InputError` unless each program or file is there. The values say what to install."""
    lacking = [
        f"{needed} is missing: install {remedy}."
        for needed, remedy in remedies.items()
        if not (Path(needed).is_file() if "/" in needed else shutil.which(needed))
    ]
    if lacking:
        raise InputError("\n".join(lacking))


def run(*command: str | Path, folder: Path | None = None) -> str:
    """What it printed. Raises `InputError` with that if it fails."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise InputError(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def megabytes(path: Path) -> float:
    files = [path] if path.is_file() else filter(Path.is_file, path.rglob("*"))
    return sum(each.stat().st_size for each in files) / 1e6
