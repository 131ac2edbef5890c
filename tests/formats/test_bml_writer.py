import re

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.samples import auctions
from trainer.bidding import Position
from trainer.bridge import PASS, Auction, Seat, Vulnerability
from trainer.cli import program
from trainer.formats.bml import import_bml, write_bml
from trainer.formats.notes import Chapter, Notes, NotesTable, Row
from trainer.language import load_system

TINY = (
    'system "Tiny"\nstart a\ncontext a\n  1N "Notrump" hcp 15-17\n    3N "Game" hcp 10+\n  P "No"'
)


@st.composite
def tables(draw):
    auction = draw(auctions().filter(lambda each: len(each) < 7 and not each.is_over))
    calls = draw(
        st.lists(st.sampled_from(auction.legal_calls), min_size=1, max_size=4, unique=True)
    )
    rows = (
        Row(call.symbol, call, f"Call {n} for ♠", (f"{n + 5}-{n + 9} HCP",))
        for n, call in enumerate(calls)
    )
    return NotesTable("", Auction.of(auction.calls), tuple(rows))


@settings(max_examples=40)
@given(tables())
def test_a_table_starts_with_a_bid_and_reads_back_the_same(tmp_path_factory, table):
    text = write_bml(Notes("Ours", "About us", "", (), (Chapter("One", (table,)),)))
    for paragraph in text.split("\n\n"):
        assert re.match(r"\(?[1-7][CDHSN]|#BIDTABLE\nP|(?:#\+|#SEAT|\*|//).*\n?\Z", paragraph)
    path = tmp_path_factory.mktemp("bml") / "notes.bml"
    path.write_text(text, "utf-8")
    result, draft = import_bml(path), path.with_suffix(".bid")
    system = load_system(draft, {draft: result.text})
    start = Position.start(system, system, Seat.NORTH, Vulnerability.NONE)
    options = start.following(table.auction.calls).options
    assert (system.title, result.skipped) == ("Ours", ())
    assert {(row.call, row.name) for row in table.rows} <= {(it.call, it.name) for it in options}


def test_the_openings_end_with_the_pass():
    rows = Row("Pass", PASS, "No", ()), Row("1NT", Auction.parse("1N").calls[0], "Yes", ())
    text = write_bml(Notes("", "", "", (), (Chapter("One", (NotesTable("", Auction(), rows),)),)))
    assert "\n\n1N = Yes\nP  = No\n\n" in text


@pytest.mark.parametrize("name", ["out.bml", "out.html", "out.pdf"])
def test_a_file_that_the_program_did_not_write_is_kept(qapp, tmp_path, name):
    def write():
        result = CliRunner().invoke(program, ["notes", str(tmp_path / "tiny.bid"), str(path)])
        assert result.exit_code == 0
        return result.stderr

    (tmp_path / "tiny.bid").write_text(TINY, "utf-8")
    path, kept = tmp_path / name, tmp_path / name.replace("out", "out-kept")
    path.write_text("1C Our own notes", "utf-8")
    assert str(kept) in write()
    assert kept.read_text("utf-8") == "1C Our own notes"
    assert (write(), len(list(tmp_path.glob("out*")))) == ("", 2)
    if name == "out.bml":
        path.write_text(edited := path.read_text("utf-8").replace("Game", "To play"), "utf-8")
        assert "out-kept-2.bml" in write()
        assert (tmp_path / "out-kept-2.bml").read_text("utf-8") == edited
