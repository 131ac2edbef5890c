"""Adding the DLLs that the program's files link to, and no others."""

import re
import shutil
from pathlib import Path

from installer.tools import run
from trainer.support.errors import InputError

# Wine has its own copy of much that Windows lacks, so only this list can show that one is missing.
_IN_WINDOWS_10 = re.compile(
    r"(api-ms-win-[\w-]+|advapi32|authz|bcrypt|comdlg32|d3d9|d3d11|d3d12|dwmapi|dwrite|dxgi|gdi32"
    r"|imm32|iphlpapi|kernel32|mpr|msvcrt|netapi32|ole32|oleaut32|propsys|rpcrt4|setupapi|shell32"
    r"|shlwapi|uiautomationcore|user32|userenv|uxtheme|version|winmm|ws2_32|wtsapi32)\.dll"
    r"|winspool\.drv"
)


def add_dlls(program: Path, places: dict[Path, Path]) -> None:
    """`places` gives, in order of preference, each folder to look in and where its DLLs go.

    Raises `InputError` if a file needs one that is neither there nor part of Windows.
    """
    waiting = [each for each in program.rglob("*") if each.suffix in (".exe", ".pyd", ".dll")]
    present = {each.name.lower() for each in waiting}
    offered = {dll.name.lower(): dll for place in reversed(places) for dll in place.glob("*.dll")}
    while waiting:
        file = waiting.pop()
        for name in linked_by(file):
            if name in present or _IN_WINDOWS_10.fullmatch(name):
                continue
            if (dll := offered.get(name)) is None:
                raise InputError(f"{file.name} needs {name}, which Windows is not known to have.")
            present.add(name)
            waiting.append(shutil.copyfile(dll, places[dll.parent] / dll.name))


def linked_by(file: Path) -> list[str]:
    return re.findall(r"dll name: (\S+)", run("env", "LC_ALL=C", "objdump", "-p", file).lower())
