"""Laying out the program's folder: Python, the libraries and the trainer, and little else."""

import shutil
import zipfile
from collections.abc import Iterable
from fnmatch import fnmatchcase
from importlib.metadata import Distribution, distributions
from pathlib import Path

from installer.dlls import add_dlls
from installer.downloads import PYTHON, Downloads, install_trainer
from installer.tools import run

# These lists are of patterns, in which * also matches across folders.
_UNUSED_PYTHON = """
    test/* */test/* idlelib/* tkinter/* turtle* ensurepip/* venv/* lib2to3/* msilib/* curses/*
    pydoc_data/* site-packages/* *__pycache__/* wsgiref/* xmlrpc/* dbm/*
    *test*.pyd xx*.pyd _tkinter.pyd _msi.pyd winsound.pyd _ssl.pyd _hashlib.pyd
"""  # the trainer makes no connections, and hashlib has its own code to fall back on
_UNUSED_IN_LIBRARIES = """
    ../* *.dist-info/* */tests/* *.pyi *.pxd *.lib *.a *.h *.c *.exe numpy/f2py/* */_examples/*
    shiboken6/*.dll
"""
_USED_OF_QT = """
    __init__.py _config.py _git_pyside_version.py support/*.py
    QtCore.pyd QtGui.pyd QtWidgets.pyd QtSvg.pyd QtPrintSupport.pyd
    plugins/platforms/qwindows.dll plugins/platforms/qoffscreen.dll
    plugins/iconengines/qsvgicon.dll plugins/imageformats/qsvg.dll
"""
_UNUSED_LIBRARIES = """
    pip matplotlib contourpy cycler fonttools kiwisolver packaging pillow tzdata
"""  # sqlite-utils has pip for its own command line, and the rest come with matplotlib
_NO_CHARTS = '"""endplay imports matplotlib for charts, which the trainer never asks it for."""\n'
_STEM = f"python{PYTHON.replace('.', '')}"


def lay_out(downloads: Downloads, folder: Path) -> None:
    """Raises `InputError`."""
    source, libraries = downloads.windows_python, folder / "libraries"
    _copy(source, ["python.exe", "pythonw.exe"], folder)
    _copy(source / "DLLs", _python_files(source / "DLLs", "*.pyd"), folder)
    _add_standard_library(downloads, folder)
    # With this file, no other Python on the computer and no folder that is opened supplies code.
    (folder / f"{_STEM}._pth").write_text(f"{_STEM}.zip\n.\n{libraries.name}\n", "ascii")
    for library in shipped_libraries(downloads.libraries):
        names = (each.as_posix() for each in library.files or ())
        _copy(downloads.libraries, filter(is_used, names), libraries)
    (libraries / "matplotlib").mkdir()
    for name in ("__init__.py", "pyplot.py"):
        (libraries / "matplotlib" / name).write_text(_NO_CHARTS, "ascii")
    install_trainer(downloads.linux_python, libraries)
    shutil.rmtree(libraries / "bin")
    shutil.rmtree(next(libraries.glob("bidtrainer-*.dist-info")))  # it names the builder's folder
    _compile(downloads.linux_python, libraries)
    # Python's copy of Microsoft's runtime is the newest. An older one beside Qt would clash.
    places = {source: folder, source / "Library" / "bin": folder}
    qt = {downloads.libraries / name: libraries / name for name in ("PySide6", "shiboken6")}
    add_dlls(folder, places | qt)


def shipped_libraries(folder: Path) -> list[Distribution]:
    found = distributions(path=[str(folder)])
    used = (each for each in found if is_used_library(each.name))
    return sorted(used, key=lambda each: each.name.lower())


def is_used(name: str) -> bool:
    """Of a file in a library. Qt's DLLs are left for `add_dlls` to choose."""
    if name.startswith("PySide6/"):
        return _matches(name.removeprefix("PySide6/"), _USED_OF_QT)
    return not _matches(name, _UNUSED_IN_LIBRARIES)


def is_used_of_python(name: str) -> bool:
    """Of a file in Python's own Lib or DLLs folder."""
    return not _matches(name, _UNUSED_PYTHON)


def is_used_library(name: str) -> bool:
    return not _matches(name.lower(), _UNUSED_LIBRARIES)


def _matches(name: str, patterns: str) -> bool:
    return any(fnmatchcase(name, each) for each in patterns.split())


def _python_files(folder: Path, pattern: str) -> list[str]:
    names = (each.relative_to(folder).as_posix() for each in folder.rglob(pattern))
    return list(filter(is_used_of_python, names))


def _copy(source: Path, names: Iterable[str], target: Path) -> None:
    for name in names:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, target / name)


def _add_standard_library(downloads: Downloads, folder: Path) -> None:
    """As bytecode in one file, which is quicker to install than a thousand small ones."""
    source, draft = downloads.windows_python / "Lib", folder / "Lib"
    _copy(source, _python_files(source, "*.py"), draft)
    _compile(downloads.linux_python, draft, "-b")
    with zipfile.ZipFile(folder / f"{_STEM}.zip", "w") as archive:
        for file in sorted(draft.rglob("*.pyc")):
            archive.write(file, file.relative_to(draft))
    shutil.rmtree(draft)


def _compile(python: Path, folder: Path, *options: str) -> None:
    """The bytecode is not checked against the files' times, which installing may change."""
    unchecked = ("--invalidation-mode", "unchecked-hash")
    run(python, "-m", "compileall", "-q", *unchecked, "-s", folder, *options, folder)
