"""Whatever partner's file holds, it is read or reported, and reaches nothing outside its folder."""

import os

import pytest

from tests.partners.homes import Home, rewrite
from trainer.partners import folders
from trainer.partners.sheets import SIZE_LIMIT
from trainer.partners.terms import Terms
from trainer.support.errors import InputError

COMMENT = {"by": "N", "board": 1, "call": 0, "revision": 1, "text": "x"}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"auctions": ["1N P 1C P"]}, "Board 1: Call 3 (1C) is not allowed"),
        ({"auctions": ["1N"]}, "stops at an opponent's turn"),
        ({"auctions": ["1N P", ""]}, "one auction for each board"),
        ({"auctions": [7]}, "must be text"),
        ({"auctions": ["P " * 5000]}, "longer than any"),
        ({"comments": [COMMENT | {"text": "x" * 501}]}, "at most 500 characters"),
        ({"comments": [COMMENT | {"revision": -1}]}, "out of range"),
        ({"comments": [COMMENT] * 1001}, "too many comments"),
        ({"player": "\x1b"}, "needs a name"),
        ({"terms": {"boards": []}}, "from 1 to 500 boards"),
        ({"version": 2}, "newer version"),
    ],
)
def test_a_bad_file_is_reported_and_the_match_goes_on(pair, changes, complaint):
    ann, bob = pair
    bob.call("1N")
    bob.deliver(ann)
    ann.look()
    rewrite(ann.folder / bob.file.name, lambda it: it.update(changes))
    standing = ann.call("3N")
    assert str(standing.sheet.auction(1)) == "1N P 3N P"
    assert complaint in standing.notices[0]


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda data: data.replace(b"1N P", b"7N P"), "damaged or altered"),
        (lambda data: data[:-40], "cut short"),
        (lambda data: data.replace(b'"1N P"', b"[" * 5000 + b"]" * 5000), "damaged"),
        (lambda data: data.replace(b'"1N P"', b"[]," * 60_000 + b"0"), "too large"),
        (lambda data: data.ljust(SIZE_LIMIT + 1), "too large"),
        (lambda data: b"Dear Ann,", "not a match file"),
    ],
)
def test_a_spoilt_file_makes_no_call(pair, spoil, complaint):
    ann, bob = pair
    bob.call("1N")
    (ann.folder / bob.file.name).write_bytes(spoil(bob.file.read_bytes()))
    assert complaint in ann.look().notices[0]
    assert ann.auctions == [""]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_mail_has_saved_again_is_read(pair, encoding):
    ann, bob = pair
    bob.call("1N")
    text = bob.file.read_text().replace("\n", "\r\n")
    (ann.folder / "Bob (1).MATCH").write_bytes(text.encode(encoding))
    assert ann.auctions == ["1N P"]


def test_other_cards_make_it_another_match(pair):
    ann, bob = pair
    ann.look()
    bob.call("1N")
    bob.deliver(ann)
    rewrite(ann.folder / bob.file.name, lambda it: it["terms"]["boards"][0].update(vul="both"))
    assert ann.auctions == [""]


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_no_link_is_read_or_written_through(pair, tmp_path):
    ann, bob = pair
    bob.call("1N")
    own, diary = ann.file, tmp_path / "diary.txt"
    diary.write_text("Private")
    own.unlink()
    own.symlink_to(diary)
    (ann.folder / "link.match").symlink_to(bob.file)
    os.mkfifo(ann.folder / "pipe.match")
    assert ["not an ordinary file" in each for each in ann.look().notices] == [True] * 3
    assert (ann.auctions, diary.read_text(), own.is_symlink()) == ([""], "Private", False)


def test_a_flood_of_copies_does_not_hide_the_real_files(pair, monkeypatch):
    ann, bob = pair
    monkeypatch.setattr(folders, "FILE_LIMIT", 10)
    bob.call("1N")
    bob.deliver(ann)
    for number in range(12):
        (ann.folder / f"a conflicted copy of something else {number}.match").write_text("")
    assert "4 files not read" in ann.look().notices[-1]
    assert ann.auctions == ["1N P"]


@pytest.mark.parametrize("carding", [["x"], {"discards": 3}, {"discards": "x" * 301}, {"x": "y"}])
def test_carding_that_no_card_can_take_is_refused(pair, carding):
    with pytest.raises(InputError):
        Terms.of_plain(pair[0].look().sheet.terms.plain | {"carding": carding})


def test_a_name_cannot_lead_out_of_the_folder(tmp_path):
    home = Home(tmp_path, "Ann")
    home.name = "../../Åsa"
    home.start()
    assert [each.name[:3] for each in home.folder.iterdir()] == ["sa-"]


@pytest.fixture
def invited(tmp_path, written):
    """Bob has a file with Ann's own system in it."""
    ann, bob = Home(tmp_path, "Ann"), Home(tmp_path, "Bob")
    system = written('system "Ours" extends natural\ninclude more', more="# Nothing yet")
    ann.start(system=system.name)
    ann.deliver(bob)
    return bob, bob.folder / ann.file.name


def test_the_pairs_system_is_carried(invited):
    bob, _ = invited
    ours = bob.look().sheet.terms.systems()[0]
    assert ours.title == "Ours"
    assert ours.files[0].is_relative_to(bob.data)


@pytest.mark.parametrize("way", ["include {}", "include ../../../../../secret", "path", "name"])
def test_a_carried_system_reaches_nothing_outside_the_match(invited, tmp_path, way):
    (bob, file), secret = invited, tmp_path / "secret.bid"
    secret.write_text('system "Secret" extends natural')

    def change(content):
        files = content["terms"]["system"]["files"]
        if way == "name":
            content["terms"]["system"] = str(secret)
        elif way == "path":
            files[1]["path"] = "../../../../../secret.bid"
        else:
            files[1]["text"] = way.format(f'"{secret}"')

    rewrite(file, change)
    with pytest.raises(InputError, match=r"outside|not a plain name|does not carry"):
        bob.look()
    assert list(bob.folder.iterdir()) == [file]
    assert secret.read_text() == 'system "Secret" extends natural'
