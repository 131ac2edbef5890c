"""PBN's tags when they are repeated, split, left out or mistyped."""

import pytest

from tests.formats.samples import AUCTION, CARDS, DEAL, GAME, TAGS, quietly, read
from trainer.bridge import Seat, Vulnerability
from trainer.formats.boards import parse_boards
from trainer.formats.records import Match

SECOND = TAGS.replace('"1"', '"2"')


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("place", range(6))
@pytest.mark.parametrize("tag", ['[Event "Cup"]', *TAGS.splitlines()])
def test_a_repeated_tag_is_ignored_wherever_it_is(tag, place, gap):
    lines = ['[Event "Cup"]', *TAGS.splitlines(), AUCTION.strip()]
    lines.insert(max(place, lines.index(tag)) + 1, tag)
    reading = parse_boards("\n".join(lines) + f'\n{gap}[Event "Cup"]\n{SECOND}')
    assert [(each.label, str(each.auction)) for each in reading.records] == [("1", GAME), ("2", "")]
    assert (reading.skipped, reading.warnings) == ([], [])


@pytest.mark.parametrize(
    "tag", ['[Dealer "S"]', '[Board "7"]', '[Vulnerable "All"]', f'[Deal "E{CARDS[1:]}"]']
)
def test_the_first_of_two_values_counts_and_the_second_is_reported(tag):
    record, warnings = read(f"{TAGS}{tag}\n{AUCTION}")
    assert record == quietly(TAGS + AUCTION)
    assert "this one is ignored" in warnings


def test_a_second_auction_is_reported():
    record, warnings = read(f'{TAGS}{AUCTION}[Auction "N"]\n1C AP')
    assert (str(record.auction), "Auction tag already" in warnings) == (GAME, True)


def test_bare_deals_are_still_one_board_each():
    assert len(parse_boards(f'[Deal "{CARDS}"]\n[Deal "E{CARDS[1:]}"]\n').records) == 2


@pytest.mark.parametrize(
    "form", ['[{}\n"{}"]', '[\n{} "{}"\n]', '[{} "{}"\n]', '[ \n {}\n\n "{}" ]']
)
def test_a_line_break_between_the_parts_of_a_tag_makes_no_difference(form):
    tags = {"Board": "4", "Dealer": "N", "Vulnerable": "EW", "Deal": CARDS, "Auction": "N"}
    text = "\n".join(form.format(*tag) for tag in tags.items())
    record = quietly(f"{text}\n1NT =1= Pass 3NT AP\n{form.format('Note', '1:Strong')}")
    assert (record.board.deal, record.vulnerability) == (DEAL, Vulnerability.EW)
    assert (str(record.auction), record.notes) == (GAME, {0: "Strong"})


def test_a_second_table_has_the_first_ones_board_even_after_other_boards():
    first = TAGS.replace('"N"', '"E"').replace("None", "All")
    reading = parse_boards(
        f'[Event "Cup"]\n{first}[Room "Open"]\n[HomeTeam "Aces"]\n\n{SECOND}\n'
        '[Board "1"]\n[Room "Closed"]\n[Auction "E"]\nPass Pass Pass 1NT AP\n\n[Board "3"]\n'
    )
    closed = reading.records[2]
    assert (closed.board, str(closed.auction)) == (reading.records[0].board, "P P P 1N P P P")
    assert closed.match == Match("Cup", "Aces", "", "closed")
    assert ([fault.line for fault in reading.skipped], reading.warnings) == ([19], [])


@pytest.mark.parametrize("heading", ['[Board "1"]\n[Room "Closed"]', '[Room "Closed"]'])
def test_a_second_table_needs_no_empty_line(heading):
    text = f'{TAGS}[Room "Open"]\n{AUCTION}{heading}\n{AUCTION.replace("3NT", "2NT")}{SECOND}'
    records = parse_boards(text).records
    assert [str(record.auction) for record in records] == [GAME, "1N P 2N P P P", ""]
    assert records[1].board == records[0].board


@pytest.mark.parametrize(
    ("extra", "warning"),
    [
        ('[Studnet "N"]', "Did you mean 'Student'"),
        ('[Student "me"]', "'me' is not a seat"),
        ('[North "Ann]', "is not a tag"),
        ('[Auction "N"\n1NT AP', "without its auction"),
        ("Bid game here.", "commentary belongs in braces"),
        ("{Bid game here.", "never closed"),
        ("\nqx|o1|md|1SA|", "cannot also hold LIN"),
    ],
)
def test_what_is_not_read_is_reported(extra, warning):
    assert warning in read(f"{TAGS}{extra}\n")[1]


def test_other_spellings_of_tags_and_cards():
    record = quietly('[Vul "NS"]\n[Student "West"]\n[Deal "N:- - Kxx.AQx.Kxx.xxxx -"]')
    assert (record.vulnerability, record.student) == (Vulnerability.NS, Seat.WEST)
    assert str(record.hands[Seat.SOUTH]) == "K32.AQ2.K32.5432"


def test_a_page_of_text_between_boards_or_after_them_is_kept():
    page = '[Event "Lesson"]\n[Board ""]\n{%s}\n\n'
    reading = parse_boards(f"{TAGS}\n{page % 'Now slams.'}{SECOND}\n{page % 'The end.'}")
    assert [record.commentary for record in reading.records] == ["", "Now slams.\n\nThe end."]
