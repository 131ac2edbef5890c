"""Files that mail has wrapped, quoted or encoded."""

import quopri
import textwrap
from dataclasses import replace
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.samples import GAME, LINK, MD, TAGS, VIEWER, quietly, records
from trainer.formats.boards import parse_boards
from trainer.formats.lin import write_lin
from trainer.formats.pbn import write_pbn
from trainer.support.errors import InputError

LIN = (
    f"qx|o1|{MD}rh||ah|Board 12|sv|n|mb|1N|an|15-17 balanced|mb|p|"
    "mb|3N|an|Enough for game, the strongest|mb|p|mb|p|mb|p|pg||"
)
FILES = {
    "lin": f"{LIN}\n{LIN.replace('12', '13')}\n",
    "link": f"{LINK}&b=12&d=n&v=n&a=1Np3Nppp\n",
    "links": f"Tuesday\n1. {LINK}&a=1N(Strong)p3Nppp&d=n&v=b\n2. {LINK}&a=1Nppp&b=13\nThanks\n",
    "link with notes": f"{LINK}&i=Count%20first&a=1N(15-17%20and%205+!h)p3N(To%20play)ppp\n",
    "link with blanks": f"{LINK}&a=1N(Strong and flat)p3N(Enough for game)ppp\n",
    "encoded link": f"{VIEWER}lin={quote(LIN)}\n",
    "link with bars": f"{VIEWER}lin={LIN}\n",
}


def cut(text, width):
    lines = text.splitlines()
    return "\n".join(
        line[at : at + width] for line in lines for at in range(0, len(line) or 1, width)
    )


def filled(text, width, **options):
    return "\n".join(textwrap.fill(line, width, **options) for line in text.splitlines())


def at_blanks(text, width):
    return filled(text, width, break_long_words=False, break_on_hyphens=False)


@pytest.mark.parametrize("name", FILES)
def test_a_file_cut_at_any_column_reads_the_same(name):
    whole = parse_boards(FILES[name]).records
    assert str(whole[0].auction) == GAME
    for width in range(12, 330):
        reading = parse_boards(cut(FILES[name], width))
        assert (width, reading.records, reading.skipped) == (width, whole, [])


@pytest.mark.parametrize("wrap", [cut, at_blanks])
@pytest.mark.parametrize("name", ["lin", "links", "encoded link", "link with bars"])
def test_a_reply_quotes_it_too(name, wrap):
    text = textwrap.indent(wrap(FILES[name], 72), "> ")
    assert parse_boards(f"Ann wrote:\n{text}").records == parse_boards(FILES[name]).records


@pytest.mark.parametrize("text", [LIN, FILES["links"], f"{TAGS}{{{'café ' * 30}}}"])
def test_quoted_printable_is_undone(text):
    encoded = quopri.encodestring(text.encode()).decode()
    assert parse_boards(encoded).records == parse_boards(text).records


def test_names_after_the_cards_stay_with_them_when_the_line_is_wrapped():
    assert quietly(cut(f"{MD}pn|s,w,n,e|mb|1N|", 50)).players == tuple("nesw")


def test_a_joint_that_is_a_guess_is_reported():
    reading = parse_boards(f"{MD}mb|1N|an|Stro\nng|")
    assert reading.records[0].notes == {0: "Strong"}
    assert "between 'Stro' and 'ng'" in reading.warnings[0].reason


def test_a_movies_own_lines_are_left_alone():
    assert quietly(f"{MD}\nnt|First line\nsecond line|").commentary == "First line\nsecond line"


def as_link(boards):
    return "".join(f"{VIEWER}lin={quote(write_lin([each]))}\n" for each in boards)


def letters(record):
    """A line break in commentary is plain to see, and may be the writer's own."""
    return replace(record, commentary="".join(record.commentary.split()))


@settings(max_examples=60)
@given(
    st.lists(records(in_matches=False), min_size=1, max_size=2),
    st.lists(st.integers(1, 260), min_size=4, max_size=4),
)
def test_a_file_wrapped_at_any_column_reads_the_same_or_is_reported(boards, widths):
    for write in (write_pbn, write_lin, as_link):
        for wrap, width in zip((cut, cut, filled, at_blanks), widths, strict=True):
            try:
                reading = parse_boards(wrap(write(boards), width))
            except InputError:
                continue
            if not (reading.skipped or reading.warnings):
                assert list(map(letters, reading.records)) == list(map(letters, boards))
