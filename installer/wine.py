"""A new Windows account under Wine, which shares nothing with the real one."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL
from typing import Self

from installer.tools import emptied
from trainer.support.errors import InputError

USER = "Zoë Müller"
PATIENCE_SECONDS = 1200


class Wine:
    """`runtime` is Microsoft's ucrtbase.dll, which Windows has. Wine's lacks what numpy needs."""

    def __init__(self, folder: Path, runtime: Path, fonts: Sequence[Path]) -> None:
        self._folder, self._runtime, self._fonts = folder, runtime, fonts
        self.drive = folder / "prefix" / "drive_c"
        self.home = self.drive / "users" / USER
        self._environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b",
            # Wine hands these on without its name. Qt's plugin for Windows does not run under it.
            "WINEQT_QPA_PLATFORM": "offscreen",
            "WINEQT_QPA_FONTDIR": self.name_of(folder / "fonts"),
        }

    def __enter__(self) -> Self:
        emptied(self._folder)
        self.drive.parent.mkdir()
        (fonts := self._folder / "fonts").mkdir()  # offscreen, Qt takes the first that it finds
        for font in self._fonts:
            shutil.copy(font, fonts)
        self._quietly("wine", "winecfg", "-v", "win10")
        self._stop()
        (system_copy := self.drive / "windows" / "system32" / self._runtime.name).unlink()
        shutil.copyfile(self._runtime, system_copy)
        self.restart()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def restart(self) -> None:
        """End whatever is running in this account."""
        self._stop()
        self._quietly("wineserver", "--persistent")
        self._quietly("wine", "wineboot")

    def _stop(self) -> None:
        self._quietly("wineserver", "--kill")
        self._quietly("wineserver", "--wait")

    def _quietly(self, *command: str) -> int:
        """Its status. For what leaves something running, which would hold a pipe open."""
        return subprocess.call(
            command, env=self._environment, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL
        )

    def double_click(self, path: Path) -> None:
        if self._quietly("wine", "start", "/d", self.name_of(path.parent), self.name_of(path)):
            raise InputError(f"Nothing opens {path.name}.")

    def name_of(self, path: Path) -> str:
        """As a Windows program knows it."""
        is_inside = path.is_relative_to(self.drive)
        name = f"C:/{path.relative_to(self.drive)}" if is_inside else f"Z:{path}"
        return name.replace("/", "\\")

    def run(self, *command: str | Path, statuses: tuple[int, ...] = (0,)) -> str:
        """What it printed. Raises `InputError` unless it ends with one of the `statuses`."""
        words = [self.name_of(each) if isinstance(each, Path) else each for each in command]
        try:
            done = subprocess.run(
                ["wine", *words],
                env=self._environment,
                cwd=self.drive,
                stdin=DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=PATIENCE_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise InputError(f"{' '.join(words)} did not end.") from None
        if (status := done.returncode) not in statuses:
            raise InputError(f"{' '.join(words)} ended with {status}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def registry(self, *keys: str) -> str:
        """All that is under these keys; nothing for one that is not there."""
        return "".join(
            said
            for key in keys
            if "REG_" in (said := self.run("reg", "query", key, "/s", statuses=(0, 1)))
        )
