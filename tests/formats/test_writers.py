"""What is written keeps to its standard, and reads back the same."""

from dataclasses import replace
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.samples import DEAL, VIEWER, prose, records
from trainer.bridge import Auction, Seat
from trainer.formats.boards import parse_boards
from trainer.formats.lin import write_lin
from trainer.formats.pbn import write_pbn
from trainer.formats.records import Record


def read_back(text):
    reading = parse_boards(text)
    assert (reading.skipped, reading.warnings) == ([], [])
    return reading


def assert_is_export_format(text):
    *lines, last = text.encode().split(b"\r\n")
    assert lines[:3] == [b"% PBN 2.1", b"% EXPORT", b"%Content-type: text/x-pbn; charset=UTF-8"]
    assert last == b""
    assert not any(b"\n" in line or len(line) + 2 > 255 for line in lines)


@settings(max_examples=40)
@given(st.lists(records(words=90), min_size=1, max_size=3), prose(90), st.sampled_from(Seat))
def test_pbn(boards, introduction, student):
    boards = [replace(each, student=student, poor=each.alerts) for each in boards]
    boards = list({each.label: each for each in boards}.values())
    text = write_pbn(boards, "Title", introduction)
    assert_is_export_format(text)
    reading = read_back(text)
    assert (reading.records, reading.introduction) == (boards, introduction)


@settings(max_examples=40)
@given(st.lists(records(), min_size=1, max_size=4), st.sampled_from(Seat))
def test_lin(boards, student):
    again = read_back(write_lin(replace(each, student=student) for each in boards)).records
    assert [replace(each, student=None) for each in again] == boards
    assert {each.seat for each in again} == {student}


@settings(max_examples=30)
@given(records(), st.sampled_from([quote, quote_plus]))
def test_lin_in_a_link(board, encode):
    assert read_back(f"{VIEWER}lin={encode(write_lin([board]))}").records == [board]


@pytest.mark.parametrize(
    "text", ["Count the points. " * 40 + "Bid.", "ż" * 700, '"\\' * 300 + "x", "a %" * 200]
)
def test_long_text_is_broken_to_fit_a_pbn_line_and_read_whole(text):
    board = Record(
        DEAL.hands, Auction.parse("1N P P P"), notes={3: text}, commentary=text, label="1"
    )
    written = write_pbn([board], text, text)
    assert_is_export_format(written)
    assert "\n%" not in written.partition("{")[2]
    reading = read_back(written)
    assert (reading.records, reading.title, reading.introduction) == ([board], text, text)


def test_the_deal_starts_with_the_dealer():
    written = write_pbn([Record(DEAL.hands, Auction(Seat.SOUTH))])
    assert '[Deal "S:K43.AQ2.K54.7652 T765.7654.Q76.AK AQ2.KJ3.A832.Q43 J98' in written
