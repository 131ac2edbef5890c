from urllib.parse import quote_plus

import pytest

from trainer.bridge import Auction, Deal, Seat, Vulnerability
from trainer.formats.boards import parse_boards, read_boards
from trainer.formats.lin import read_lin, write_lin
from trainer.formats.records import Record

DEAL = Deal.parse("N:AKQ2.K32.Q32.J32 JT9.AQJ.KJT.T987 876.T987.A98.AKQ 543.654.7654.654")
SOUTH, WEST, NORTH = "S876HT987DA98CAKQ", "S543H654D7654C654", "SAKQ2HK32DQ32CJ32"
CARDS = f"{SOUTH},{WEST},{NORTH},"
VIEWER = "https://www.bridgebase.com/tools/handviewer.html?"


def test_a_hand_record():
    [record] = read_lin(
        f"pn|s,w,n,e|st||md|3{CARDS}|rh||ah|Board 9|sv|e|mb|1N|an|15-17, no 5!H|nt|fred: hi|"
        "mb|d|mb|r!|mb|p|mb|p|mb|p|pc|SJ|mc|7|"
    ).records
    assert record.board.deal == DEAL
    assert record.auction == Auction.parse("1N X XX P P P", Seat.NORTH)
    assert (record.notes, record.alerts) == ({0: "15-17, no 5♥"}, {2})
    assert (record.commentary, record.label) == ("fred: hi", "9")
    assert (record.players, record.vulnerability) == (("n", "e", "s", "w"), Vulnerability.EW)


def test_a_match_gives_each_room_its_players():
    reading = read_lin(
        f"vg|Final,Segment 1,I,1,1,A,0,B,0|\npn|s,w,n,e,S,W,N,E|pg||\n"
        f"qx|o1|st||md|3{CARDS}|sv|o|mb|1C|pg||\nqx|c1|st||md|3{CARDS}|sv|0|mb|1N|pg||\n"
    )
    assert [record.players for record in reading.records] == [tuple("nesw"), tuple("NESW")]
    assert [str(record.auction) for record in reading.records] == ["1C", "1N"]
    assert reading.title == "Final, Segment 1"


@pytest.mark.parametrize(
    "board",
    [
        "md|{d}{cards}|sv|{v}|pn|{v},,,|",
        "sv|{v}|pn|{v},,,|md|{d}{cards}|",
        "pn|{v},,,|qx|o{d}|md|{d}{cards}|sv|{v}|mb|p|pg|\n",
        "qx|o{d}|md|{d}{cards}|pn|{v},,,|sv|{v}|\n",
    ],
)
def test_headings_stay_with_their_own_board_in_any_order(board):
    text = board.format(d=1, v="n", cards=CARDS) + board.format(d=2, v="b", cards=CARDS)
    assert [
        (r.auction.dealer.letter, r.vulnerability.value, r.players[Seat.SOUTH])
        for r in read_lin(text).records
    ] == [("S", "ns", "n"), ("W", "both", "b")]


def test_a_movie_runs_calls_together_and_takes_them_back():
    [record] = read_lin(f"md|1{CARDS.lower()}|mb|-1cp1s|an|wrong|ub|1|mb|1hppp|").records
    assert (str(record.auction), record.notes) == ("1C P 1H P P P", {})


def test_bad_boards_and_bad_auctions_are_reported_by_line():
    reading = read_lin(
        f"qx|o1|md|1{SOUTH},,{NORTH},|\nqx|o2|md|1{SOUTH},{SOUTH}|\nqx|o3|md|1{CARDS}|mb|8S|\n"
    )
    assert [record.hands.count(None) for record in reading.records] == [2, 0]
    assert [fault.line for fault in reading.skipped] == [2]
    assert [fault.line for fault in reading.warnings] == [3]


@pytest.mark.parametrize(
    "query",
    [
        "lin=" + quote_plus(f"md|4{CARDS}|sv|b|mb|1D|an|4+ cards|mb|p|"),
        f"bbo=y&amp;lin=md|4{CARDS}|sv|b|mb|1D|an|4+%20cards|mb|p|&v3b=web",
        f"s={SOUTH}&w={WEST}&n={NORTH.lower()}&d=e&v=b&a=1d(4%2B cards)p",
    ],
)
def test_handviewer_links(query):
    [record] = read_boards(VIEWER + query).records
    assert (record.board.deal, record.vulnerability) == (DEAL, Vulnerability.BOTH)
    assert (record.auction, record.notes) == (Auction.parse("1D P", Seat.EAST), {0: "4+ cards"})


def test_each_link_of_a_list_is_a_board_but_a_link_in_chat_is_not():
    link = VIEWER + "lin=" + quote_plus(f"md|4{CARDS}|")
    assert len(parse_boards(f"Tuesday\n1. {link}\n2. {link}\n").records) == 2
    assert len(parse_boards(f"md|1{CARDS}|nt|see {link}|").records) == 1


def test_what_is_written_reads_back_the_same():
    records = [
        Record(
            DEAL.hands,
            Auction.parse("P 1N X XX P P P", dealer),
            vulnerability,
            {1: "15-17"},
            frozenset({3}),
            "Two\n\nparagraphs",
            "12",
            ("n", "e", "Łucja", ""),
        )
        for dealer, vulnerability in zip(Seat, Vulnerability, strict=True)
    ]
    assert read_lin(write_lin(records)).records == records


def test_a_bar_in_a_note_cannot_forge_a_call():
    record = Record(DEAL.hands, Auction.parse("1C"), notes={0: "x|mb|7N|"})
    assert str(read_lin(write_lin([record])).records[0].auction) == "1C"
