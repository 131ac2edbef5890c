"""Text from bytes, however it was saved."""

import codecs
import io
import re
from collections.abc import Iterator

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAVE_AS_TEXT = "save it as plain text"
_NOT_TEXT = {
    b"PK\x03\x04": f"a ZIP archive or an office document: unpack it, or {_SAVE_AS_TEXT}",
    b"\x1f\x8b\x08": "a gzip archive: unpack it first",
    b"\xd0\xcf\x11\xe0": f"an office document: {_SAVE_AS_TEXT}",
    b"{\\rtf1": f"in Rich Text Format: {_SAVE_AS_TEXT}",
    b"%PDF-": "a PDF: use the file that it was made from",
    b"SQLite format 3\0": "a database, not a text file",
}
_SAMPLE = 400
_MOST_MIXED_LINES = 250_000
_WESTERN = "cp1252"
_DECLARATION = re.compile(
    rb"^[>%#/ \t]*content-type\b[^\n]{0,80}?charset[ \t]*=[ \t\"']*([\w-]{1,30})",
    re.IGNORECASE | re.MULTILINE,
)
_DECLARED_WITHIN = 20_000


def other_kind(data: bytes) -> str:
    """What a file is and what to do about it, if it is of a well-known kind that is not text."""
    return next((kind for start, kind in _NOT_TEXT.items() if data.startswith(start)), "")


def decode(data: bytes) -> str:
    """Text with ``\\n`` line ends, from UTF-8, UTF-16 or UTF-32.

    What is none of those is in the charset of its ``Content-type`` line, or in Windows Latin-1.
    """
    if encoding := _wide_encoding(data[:_SAMPLE]):
        data = data.decode(encoding, errors="replace").encode()
    # This is done on the bytes because a copy of the text may take four times the memory.
    # Files joined end to end carry a byte-order mark in the middle; DOS ended a file with ^Z.
    data = data.replace(codecs.BOM_UTF8, b"").rstrip(b"\x1a\0")
    data = _with_line_feeds(data)
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    charset = _declared(data)
    if charset != _WESTERN or data.count(b"\n") > _MOST_MIXED_LINES:
        return data.decode(charset, errors="replace")
    # A file that two programs have written to may have lines in either encoding.
    return "\n".join(map(_narrow, data.split(b"\n")))


def lines_of(stream: io.BufferedReader, limit: int) -> Iterator[str]:
    """Each line as soon as it arrives, as `decode` would read it.

    A line of over `limit` characters comes in pieces, of which only the last ends with ``\\n``.
    """
    wide = _wide_encoding(stream.peek(_SAMPLE)[:_SAMPLE])
    text = io.TextIOWrapper(stream, wide or "latin-1", errors="replace")
    try:
        while line := text.readline(limit + 1):
            yield decode(line.encode("utf-8" if wide else "latin-1"))
    finally:
        text.detach()  # the stream is the caller's to close


def _wide_encoding(head: bytes) -> str | None:
    if marked := next((name for mark, name in _MARKS if head.startswith(mark)), None):
        return marked
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) <= len(head) // 4:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _with_line_feeds(data: bytes) -> bytes:
    if b"\r" not in data:
        return data
    if data.count(b"\r") == data.count(b"\r\n"):  # the usual case, and much the quicker
        return data.translate(None, b"\r")
    for line_end in (b"\r\r\n", b"\r\n", b"\r"):
        data = data.replace(line_end, b"\n")
    return data


def _declared(data: bytes) -> str:
    found = _DECLARATION.search(data, 0, _DECLARED_WITHIN)
    if found is None:
        return _WESTERN
    try:
        name = codecs.lookup(re.sub("(?i)^(?:x-)?win(?:dows)?-?", "cp", found[1].decode())).name
        is_legible = found[0].decode(name, errors="replace") == found[0].decode("latin-1")
    except (LookupError, ValueError):
        return _WESTERN
    # Windows programs write these names over text in their own Latin-1.
    is_doubtful = name in ("ascii", "iso8859-1", "utf-8", "utf-8-sig") or "escape" in name
    return name if is_legible and not is_doubtful else _WESTERN


def _narrow(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(_WESTERN, errors="replace")
