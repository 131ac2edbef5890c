import os

import pytest

from trainer.support.encodings import decode
from trainer.support.errors import InputError
from trainer.support.files import read_text, write_atomically


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, line_end):
    assert decode(f"Zoë’s{line_end}notes".encode(encoding)) == "Zoë’s\nnotes"


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * 11)
    with pytest.raises(InputError, match="too large"):
        read_text(tmp_path / "big", limit=10)


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    path = tmp_path / "notes"
    write_atomically(path, "old")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        write_atomically(path, "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_lines_that_another_program_added_in_its_own_encoding_spoil_no_others():
    assert decode("1♠ Zoë\r\n".encode() + "José’s".encode("cp1252")) == "1♠ Zoë\nJosé’s"


def test_padding_with_zeros_is_not_taken_for_utf16():
    assert decode(b"notes" + bytes(500)) == "notes"


@pytest.mark.parametrize(
    ("start", "kind"),
    [(b"PK\x03\x04", "ZIP"), (b"{\\rtf1\\ansi", "Rich Text"), (b"%PDF-1.4", "PDF")],
)
def test_a_file_that_is_not_text_is_named_for_what_it_is(tmp_path, start, kind):
    (tmp_path / "lesson.pbn").write_bytes(start + b"...")
    with pytest.raises(InputError, match=rf"lesson\.pbn is .*{kind}"):
        read_text(tmp_path / "lesson.pbn")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_only_an_ordinary_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not an ordinary file"):
        write_atomically(tmp_path / "pipe", "text")
    assert (tmp_path / "pipe").is_fifo()
