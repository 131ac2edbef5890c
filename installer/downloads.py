"""Fetching Python and the libraries, once, into the cache."""

import hashlib
import shutil
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from installer.tools import ROOT, run

PYTHON = "3.12"
QT = "6.8.3"
"""Of the long-term series. The newest Qt does not load under Wine 8, so it could not be tried."""

_FOR_WINDOWS = ("colorama",)  # pip judges a library's conditions by the system that it runs on
_PIP = ("-m", "pip", "--disable-pip-version-check")


@dataclass(frozen=True)
class Downloads:
    windows_python: Path
    linux_python: Path
    """The same version, to make bytecode with. This one is the program, not its folder."""
    libraries: Path


def fetch(cache: Path) -> Downloads:
    """Raises `InputError`."""
    wanted = [f"python={PYTHON}", "pip"]
    windows = _cached(cache / "windows", wanted, partial(_from_conda, ("--platform", "win-64")))
    python = _cached(cache / "linux", wanted, partial(_from_conda, ())) / "bin" / "python"
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = [*project["dependencies"], f"PySide6-Essentials=={QT}", *_FOR_WINDOWS]
    libraries = _cached(cache / "libraries", [f"--python-version={PYTHON}", *wanted], _pip(python))
    return Downloads(windows, python, libraries)


def install_trainer(python: Path, folder: Path) -> None:
    """As its wheel has it, from the files as they are now."""
    run(python, *_PIP, "install", "--no-deps", "--no-compile", "--target", folder, ROOT)


_Fetcher = Callable[[Path, Sequence[str]], object]


def _cached(stem: Path, wanted: Sequence[str], download: _Fetcher) -> Path:
    folder = stem.with_name(f"{stem.name}-{hashlib.sha256(str(wanted).encode()).hexdigest()[:8]}")
    if not (stamp := folder.with_suffix(".whole")).exists() or not folder.exists():
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        download(folder, wanted)
        stamp.touch()
    return folder


def _from_conda(platform: Sequence[str], folder: Path, wanted: Sequence[str]) -> None:
    """The packages stay in our own cache, since their licences are read from there."""
    places = ("--root-prefix", folder.parent / "conda", "--prefix", folder)
    channel = ("--override-channels", "--channel", "conda-forge")
    run("micromamba", "create", "--yes", *places, *channel, *platform, *wanted)


def _pip(python: Path) -> _Fetcher:
    options = ("--no-compile", "--platform=win_amd64", "--only-binary=:all:")
    return lambda folder, wanted: run(
        python, *_PIP, "install", *options, "--target", folder, *wanted
    )
