"""From the project's files to one setup program."""

import shutil
from collections.abc import Callable
from pathlib import Path

from installer.downloads import fetch
from installer.icon import windows_icon
from installer.notices import SYSTEM_TEXTS, notices
from installer.program import lay_out
from installer.tools import PROGRAM_FOLDER, SETUP_NAME, emptied, megabytes, require, run
from trainer import PRODUCT, __version__
from trainer.support.file_types import OUR_OWN, SHARED
from trainer.support.windows import APP_ID

_NEEDED = {
    "micromamba": "micromamba",
    "makensis": "Debian's nsis",
    "objdump": "Debian's binutils",
    **{file: f"Debian's {package}" for file, (package, _) in SYSTEM_TEXTS.items()},
}
_COMMAND = f'@"%~dp0{PROGRAM_FOLDER}\\python.exe" -m trainer %*\n'


def build(folder: Path, say: Callable[[str], object], *, compress: bool = True) -> None:
    """Write the installer into the folder, beside its cache. Raises `InputError`."""
    require(_NEEDED)
    (setup := folder / SETUP_NAME).unlink(missing_ok=True)  # an old one must not pass for new
    say("Fetching Python and the libraries, unless they are in the cache.")
    downloads = fetch(folder / "cache")
    say("Laying out the program.")
    stage = emptied(folder / "stage")
    lay_out(downloads, program := stage / PROGRAM_FOLDER)
    (program / "bidtrainer.ico").write_bytes(windows_icon())
    (stage / "Licences.txt").write_text(notices(downloads, program), "utf-8-sig", newline="\r\n")
    (stage / "bidtrainer.cmd").write_text(_COMMAND, "ascii", newline="\r\n")
    (stage / "facts.nsh").write_text(_facts(setup, megabytes(stage), compress), "utf-8-sig")
    say("Packing it.")
    script = shutil.copy(Path(__file__).with_name("setup.nsi"), stage)
    run("makensis", "-WX", "-V2", script)
    say(f"Wrote {setup}: {megabytes(setup):.1f} MB, and {megabytes(stage):.1f} MB once installed.")


def _facts(setup: Path, size: float, compress: bool) -> str:
    """What setup.nsi leaves to be filled in."""
    values = {
        "PRODUCT": PRODUCT,
        "VERSION": __version__,
        "APP_ID": APP_ID,
        "PROGRAM": PROGRAM_FOLDER,
        "KILOBYTES": round(size * 1e6 / 1024),
    }
    lines = [
        f'OutFile "../{setup.name}"',
        "SetCompressor /SOLID lzma" if compress else "SetCompress off",
        *(f'!define {name} "{value}"' for name, value in values.items()),
        "!macro EachType OWN SHARED",
        *(f'!insertmacro ${{OWN}} "{suffix}" "{words}"' for suffix, words in OUR_OWN.items()),
        *(f'!insertmacro ${{SHARED}} "{suffix}" "{suffix[1:].upper()} file"' for suffix in SHARED),
        "!macroend",
    ]
    return "\n".join(lines) + "\n"
