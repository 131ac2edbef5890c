"""Handviewer links, and the LIN that they stand for."""

import pytest

from tests.formats.samples import DEAL, GAME, LINK, MD, VIEWER, quietly, read
from trainer.bridge import Auction, Seat, Vulnerability
from trainer.formats.boards import parse_boards


@pytest.mark.parametrize(
    ("written", "note"),
    [
        ("(5+!h)", "5+♥"),
        ("(11+%20HCP,%204+!s)", "11+ HCP, 4+♠"),
        ("(inv+)", "inv+"),
        ("(hearts+minor)", "hearts+minor"),
        ("(5+cards)", "5+cards"),
        ("(15-17+and+balanced)", "15-17 and balanced"),
        ("%285%2B+cards%29", "5+ cards"),
        ("(strong (15-17) hand)", "strong (15-17) hand"),
        ("(!s & !h)", "♠ & ♥"),
        ("(rule #1)", "rule #1"),
        ("(caf%E9%20%u2660)", "café ♠"),
        ("(do%C5%9B%C4%87)", "dość"),
    ],
)
def test_explanations(written, note):
    record = quietly(f"{LINK}&a=1N{written}p3Nppp#top")
    assert (str(record.auction), record.notes) == (GAME, {0: note})


@pytest.mark.parametrize(
    ("parameters", "dealer", "vulnerability"),
    [
        ("", "N", "none"),
        ("d=north", "N", "none"),
        ("D=West&V=N", "W", "ns"),
        ("b=4", "W", "both"),
        ("b=4&d=s", "S", "both"),
        ("b=4&v=-", "W", "none"),
        ("b=2&v=ew&fbclid=x1&tbt=y", "E", "ew"),
        ("d=e#top", "E", "none"),
        ("v=b#board-1", "N", "both"),
    ],
)
def test_the_dealer_and_the_vulnerability(parameters, dealer, vulnerability):
    board = quietly(f"{LINK}&{parameters}").board
    assert (board.dealer.letter, board.vulnerability.value) == (dealer, vulnerability)


@pytest.mark.parametrize(
    "around",
    [
        "<{}>",
        "See {}.",
        "[Board 1]({})",
        '<a href="{}">one</a>',
        "| 1 | {} |",
        "{}\nThanks",
        "({})",
    ],
)
def test_a_link_ends_where_its_surroundings_start(around):
    record = quietly(around.format(f"{LINK}&a=1N(strong)p3Nppp&d=n"))
    assert (record.board.deal, record.auction) == (DEAL, Auction.parse(GAME))


def test_all_of_its_text_is_kept():
    record = quietly(f"{LINK}&i=Count%20your%20points&a=1N{{Strong.}}p&p=SJ{{Top.}}&k=n&nn=A,%20B")
    assert record.commentary == "Count your points\nStrong.\nTop."
    assert (record.student, record.players) == (Seat.NORTH, ("A B", "", "", ""))


def test_each_x_is_a_small_card_that_nobody_else_holds():
    record = quietly(f"{VIEWER}s=SKxxHAQxDKxxCxxxx&n=SA4xHK32DAxxxCQxx&a=1Np?")
    assert [str(hand) for hand in record.hands[::2]] == ["A42.K32.A654.Q32", "K53.AQ4.K32.7654"]
    assert (str(record.auction), record.student, record.poor) == ("1N P", Seat.SOUTH, set())


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        (f"{LINK}&d=q", "'q' is not a seat"),
        (f"{LINK}&v=red", "not a vulnerability"),
        (f"{LINK}&b=four", "not a board's number"),
        (f"{VIEWER}myhand=M-123", "on a server"),
        (f"{VIEWER}linurl=https://example.org/get?id=4", "on a server"),
        (f"{VIEWER}s=SxxxxxxxxxxHxxx", "not enough small spades"),
    ],
)
def test_a_bad_link_is_skipped_with_its_line(link, reason):
    reading = parse_boards(f"{LINK}\n{link}\n{LINK} {LINK}")
    assert [record.line for record in reading.records] == [1, 3, 3]
    assert [(fault.line, reason in fault.reason) for fault in reading.skipped] == [(2, True)]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"{LINK}&dealer=s", "'dealer=s' in the link is not read"),
        (f"{LINK}&d=n&d=s", "d= twice"),
        (f"{LINK}&a=1N(stro", "never closed"),
        (f"{LINK}&a=-3nn", "only the contract"),
        (f"{LINK}\nhttps://example.org/abc", "not a handviewer link"),
        (f"{VIEWER}lin={MD}&d=s", "'d=s' in the link is not read"),
        (f"{MD}mb|1N|an|strong mb|p|mb|3N|", "'p|' is not read"),
        (f"{MD}mb|1N|m", "'m' is not read"),
        (f"{MD}nb|1N|", "'nb|1N|' is not LIN"),
    ],
)
def test_what_is_not_read_is_reported(text, warning):
    assert warning in read(text)[1]


@pytest.mark.parametrize(
    "calls",
    ["1N|mb|-|mb|3N|mb|-|mb|-|mb|-", "1N-3N---", "--1N-P-3N-P-P-P", "1SA|mb|Passe|mb|3Nppp"],
)
def test_lin_has_typed_calls_too(calls):
    assert str(quietly(f"{MD}mb|{calls}|").auction) == GAME


def test_lin_loses_no_text_and_no_verdict():
    record = quietly(f"{MD}ah|A raise|an|Ready?|mb|1N|an|15-17|an|flat|mb|p|mb|2N?|mb|ppp|")
    assert (record.commentary, record.notes) == ("A raise\nReady?", {0: "15-17; flat"})
    assert record.poor == {2}


def test_the_closed_room_need_not_repeat_the_cards():
    first, second = parse_boards(f"qx|o1|{MD}sv|b|mb|1N|\nqx|c1|mb|1D|").records
    assert (second.board, second.vulnerability) == (first.board, Vulnerability.BOTH)
    assert (first.match.room, second.match.room, str(second.auction)) == ("open", "closed", "1D")
