"""The lines of a BML file, with its includes read and its pastes made."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from trainer.formats.mail import unquoted
from trainer.support.errors import InputError, quoted
from trainer.support.files import MEGABYTE, read_text
from trainer.support.garbling import garbling
from trainer.support.spaces import with_plain_spaces

MAX_BYTES = 2 * MEGABYTE
MAX_LINES = 40_000
MAX_LINE_LENGTH = 3_000
MAX_DEPTH = 20
MAX_SWAPS = 50
HASH = r"\s*#(?:\s+(?=[A-Z]{3}))?"
"""What starts a command. After a blank only capitals do, or a comment might."""

_COMMAND = re.compile(rf"{HASH}((?i:INCLUDE|COPY|CUT|ENDCOPY|ENDCUT|PASTE))\b\s*(.*)")
_METADATA = re.compile(r"\s*#\+(\w+)\s*:\s*(.*)")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\x85\u2028\u2029]")


@dataclass(frozen=True, slots=True)
class SourceLine:
    file: Path
    number: int
    text: str

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


@dataclass(frozen=True, slots=True)
class Remark:
    """Something that the user should know about one line."""

    file: Path
    line: int
    reason: str

    @classmethod
    def at(cls, line: SourceLine, reason: str) -> "Remark":
        return cls(line.file, line.number, reason)

    def __str__(self) -> str:
        return f"{self.file.name}:{self.line}: {self.reason}"


class Source:
    """Raises `InputError` if the file cannot be read, or is or grows too large."""

    def __init__(self, path: Path) -> None:
        self.metadata: dict[str, str] = {}
        self.skipped: list[Remark] = []
        self.assumed: list[Remark] = []
        self._path = path
        self._clips: dict[str, list[SourceLine]] = {}
        self._lines = self._bytes = 0
        self.lines = list(self._pasted(self._clipped(self._read(path, ())), ()))

    def _count(self, text: str) -> None:
        self._lines += 1
        self._bytes += len(text)
        if self._lines > MAX_LINES or self._bytes > MAX_BYTES:
            raise InputError(
                f"{self._path} is too large with its includes and pastes: the limits are "
                f"{MAX_LINES:,} lines and {MAX_BYTES // MEGABYTE} MB."
            )

    def _read(self, path: Path, including: tuple[Path, ...]) -> Iterator[SourceLine]:
        text = read_text(path, MAX_BYTES)
        if "\0" in text:
            raise InputError(f"{path} is not a text file.")
        text = unquoted(text)
        if garbled := garbling(text):
            self.assumed.append(Remark(path, *garbled))
        for number, raw in enumerate(with_plain_spaces(text).split("\n"), 1):
            self._count(raw)
            if len(raw) > MAX_LINE_LENGTH:
                raise InputError(f"{path}:{number}: a line may have {MAX_LINE_LENGTH} characters.")
            plain = _CONTROL.sub(" ", raw).expandtabs(4).rstrip()
            line = SourceLine(path, number, plain)
            command = _COMMAND.match(plain)
            if metadata := _METADATA.match(plain):
                self.metadata.setdefault(metadata[1].upper(), metadata[2])
            elif command and command[1].upper() == "INCLUDE":
                yield from self._included(line, command[2], (*including, path.resolve()))
            elif not plain.lstrip().startswith("//"):
                yield line

    def _included(
        self, line: SourceLine, name: str, including: tuple[Path, ...]
    ) -> Iterator[SourceLine]:
        try:
            path = (line.file.parent / name.strip("\"'<>").replace("\\", "/")).resolve()
            if not path.is_relative_to(including[0].parent):
                problem = "it is outside the folder of the main file"
            elif path in including or len(including) > MAX_DEPTH:
                problem = "the files include each other in a circle"
            else:
                problem = "" if path.is_file() else "there is no such file"
        except (OSError, ValueError, RuntimeError):
            problem = "that is not the name of a file"
        if problem:
            self.skipped.append(Remark.at(line, f"{quoted(name)} is not included: {problem}."))
            return
        for each in self._read(path, including):
            yield replace(each, text=" " * line.indent + each.text if each.text else "")

    def _clipped(self, lines: Iterator[SourceLine]) -> list[SourceLine]:
        """The lines without those that are cut. A clip may be pasted before it is defined."""
        kept: list[SourceLine] = []
        opened: list[tuple[SourceLine, bool, list[SourceLine]]] = []
        for line in lines:
            command = _COMMAND.match(line.text)
            word = command[1].upper() if command else ""
            if command and word in ("COPY", "CUT"):
                if len(opened) > MAX_DEPTH:
                    raise InputError(f"{line.file}:{line.number}: too many clips are left open.")
                self._clips[command[2]] = clip = list[SourceLine]()
                opened.append((line, word == "CUT", clip))
            elif word in ("ENDCOPY", "ENDCUT"):
                del opened[-1:]
            else:
                for _, is_cut, clip in opened[::-1]:
                    clip.append(line)
                    if is_cut:
                        break
                else:
                    kept.append(line)
        for start, is_cut, clip in opened:
            self.skipped.append(Remark.at(start, "This clip has no #ENDCOPY or #ENDCUT."))
            kept += clip * is_cut
        return kept

    def _pasted(self, lines: list[SourceLine], pasting: tuple[str, ...]) -> Iterator[SourceLine]:
        for line in lines:
            command = _COMMAND.match(line.text)
            if not command:
                yield line
                continue
            name, *swaps = command[2].split() or [""]
            if name not in self._clips or name in pasting or len(pasting) > MAX_DEPTH:
                why = "is pasted into itself" if name in self._clips else "was never copied or cut"
                self.skipped.append(Remark.at(line, f"{quoted(name)} {why}."))
                continue
            if len(swaps) > MAX_SWAPS:
                place = f"{line.file}:{line.number}"
                raise InputError(f"{place}: a paste may make {MAX_SWAPS} replacements.")
            for word in (swap for swap in swaps if "=" not in swap[1:]):
                reason = f"{quoted(word)} is not a replacement such as \\M=H, and is left out."
                self.skipped.append(Remark.at(line, reason))
            clip, swaps = self._clips[name], [swap for swap in swaps if "=" in swap[1:]]
            margin = min((each.indent for each in clip if each.text), default=0)
            copies = [self._copy(each, margin, line.indent, swaps) for each in clip]
            yield from self._pasted(copies, (*pasting, name))

    def _copy(self, line: SourceLine, margin: int, indent: int, swaps: list[str]) -> SourceLine:
        text = line.text[margin:]
        for target, _, replacement in (swap.partition("=") for swap in swaps):
            text = text.replace(target, replacement)[:MAX_LINE_LENGTH]
        self._count(text)
        return replace(line, text=" " * indent + text if text else "")
