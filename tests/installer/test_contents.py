"""What goes into the installer, as far as that can be told without building it."""

import ast
import json
import re
import struct
import sys
import tomllib

import pytest
from PySide6.QtGui import QImage

from installer import dlls, notices
from installer.downloads import Downloads
from installer.icon import SIZES, windows_icon
from installer.program import is_used, is_used_library, is_used_of_python
from trainer.support import locations
from trainer.support.errors import InputError


@pytest.fixture(scope="module")
def project(pytestconfig):
    return tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text("utf-8"))


@pytest.fixture(scope="module")
def imported(pytestconfig):
    """Even within a function, where the trial under Wine might never reach."""
    names = set()
    for file in (pytestconfig.rootpath / "trainer").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {each.name for each in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    return names


def test_it_has_each_part_of_qt_that_the_trainer_imports(imported):
    parts = {name.replace(".", "/") + ".pyd" for name in imported if name.startswith("PySide6.")}
    assert parts
    assert [part for part in parts if not is_used(part)] == []
    assert not is_used("PySide6/QtQml.pyd")


def test_it_has_each_part_of_python_that_the_trainer_imports(imported):
    modules = {name.partition(".")[0] for name in imported} & sys.stdlib_module_names
    files = {
        form.format(name)
        for name in modules
        for form in ("{}.py", "{}/__init__.py", "{}.pyd", "_{}.pyd")
    }
    assert [file for file in files if not is_used_of_python(file)] == ["_hashlib.pyd"]


def test_it_has_each_library_that_the_trainer_imports(imported, project):
    modules = {name.partition(".")[0] for name in imported} - sys.stdlib_module_names
    libraries = [re.match(r"[\w-]+", each)[0] for each in project["project"]["dependencies"]]
    shipped = {
        name.removesuffix("-Essentials").replace("-", "_")
        for name in filter(is_used_library, libraries)
    }
    assert modules - shipped <= {"trainer", "shiboken6"}  # the second comes with PySide6


def test_the_wheel_has_each_folder_that_the_trainer_reads(project):
    folders = [value.name for name, value in vars(locations).items() if re.match("[A-Z]+$", name)]
    included = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert included == {name: f"trainer/data/{name}" for name in folders}


def test_the_icon_has_a_picture_of_each_size(qapp):
    icon = windows_icon()
    assert struct.unpack_from("<3H", icon) == (0, 1, len(SIZES))
    for number, size in enumerate(SIZES):
        length, start = struct.unpack_from("<2I", icon, 14 + 16 * number)
        picture = QImage.fromData(icon[start : start + length])
        assert (picture.width(), icon[6 + 16 * number]) == (size, size % 256)
        assert picture.pixelColor(size // 2, size // 2).alpha() == 255


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


@pytest.fixture
def linked(tmp_path, monkeypatch):
    """Each file's text is the list of what it links to."""
    monkeypatch.setattr(dlls, "linked_by", lambda file: file.read_text().split())

    def add(files):
        write(tmp_path, files)
        program = tmp_path / "program"
        dlls.add_dlls(program, {tmp_path / "first": program, tmp_path / "second": program})
        return {each.name: each.read_text() for each in program.iterdir()}

    return add


def test_only_the_dlls_that_are_linked_to_are_added(linked):
    files = {
        "program/python.exe": "near.dll kernel32.dll",
        "second/Near.dll": "far.dll",
        "first/far.dll": "user32.dll",
        "second/far.dll": "unused.dll",
        "second/unused.dll": "",
    }
    assert linked(files) == {
        "python.exe": "near.dll kernel32.dll",
        "Near.dll": "far.dll",
        "far.dll": "user32.dll",
    }


def test_a_dll_that_windows_may_lack_stops_the_build(linked):
    with pytest.raises(InputError, match=r"solver\.dll needs vcomp140\.dll"):
        linked({"program/solver.dll": "vcomp140.dll"})


@pytest.fixture
def fetched(tmp_path, monkeypatch):
    """Of each kind of download, one is shipped and one is not."""
    monkeypatch.setattr(notices, "SYSTEM_TEXTS", {str(tmp_path / "lesser"): ("base", "Qt")})
    write(tmp_path, {"lesser": "terms of Qt", "program/zlib.dll": ""})
    for name in ("zlib", "tk"):
        record = {"name": name, "version": "1", "files": [f"Library/bin/{name}.dll"]}
        record["extracted_package_dir"] = str(tmp_path / name)
        write(tmp_path, {f"python/conda-meta/{name}.json": json.dumps(record)})
        write(tmp_path, {f"{name}/info/licenses/LICENSE": f"terms of {name}"})
    for name in ("lark", "pillow"):
        files = {"METADATA": f"Name: {name}\nVersion: 1\n", "licenses/LICENSE": f"terms of {name}"}
        files["RECORD"] = "".join(f"{name}-1.dist-info/{file},,\n" for file in files)
        write(tmp_path / "libraries" / f"{name}-1.dist-info", files)
    return Downloads(tmp_path / "python", tmp_path / "unused", tmp_path / "libraries")


def test_the_notices_are_of_what_is_shipped(fetched, tmp_path):
    text = notices.notices(fetched, tmp_path / "program")
    assert re.findall(r"terms of (\w+)", text) == ["zlib", "lark", "Qt"]


def test_a_library_with_no_licence_stops_the_build(fetched, tmp_path):
    (fetched.libraries / "lark-1.dist-info" / "RECORD").write_text("")
    with pytest.raises(InputError, match="licence of lark 1"):
        notices.notices(fetched, tmp_path / "program")
