import io
import random
from dataclasses import replace

import pytest

from trainer.bridge import Auction, Deal, Hand, Seat, Vulnerability
from trainer.formats.pbn import read_pbn, write_pbn
from trainer.formats.records import Record

NORTH, EAST = "AKQ2.K32.Q32.J32", "JT9.AQJ.KJT.T987"
SOUTH, WEST = "876.T987.A98.AKQ", "543.654.7654.654"
DEAL = f"N:{NORTH} {EAST} {SOUTH} {WEST}"


def game(rest="", deal=DEAL, dealer="N", board=1):
    return (
        f'[Board "{board}"]\n[Dealer "{dealer}"]\n[Vulnerable "None"]\n[Deal "{deal}"]\n{rest}\n\n'
    )


def only(text):
    reading = read_pbn(text)
    assert reading.skipped == []
    [record] = reading.records
    return record


@pytest.mark.parametrize(
    ("section", "calls"),
    [
        ("1C Pass AP", "1C P P P"),
        ("AP", "P P P P"),
        ("1nt pass 3nt all pass", "1N P 3N P P P"),
        ("1C! $1 X ? XX =1= *", "1C X XX"),
        ("1C Pass Pass Pass Pass", "1C P P P"),
        ("1C ; a remark\n1S {another} Dbl +", "1C 1S X"),
        ("1♣-(1♠)-X", "1C 1S X"),
        ("1C Pass\nGenerated 400 hands\nProduced 2 hands", "1C P"),
        ("1C Pass\n\nHCP: 12.5", "1C P"),
    ],
)
def test_auctions_as_people_write_them(section, calls):
    assert str(only(game(f'[Auction "N"]\n{section}')).auction) == calls


def test_dashes_stand_for_the_seats_before_the_dealer():
    record = only(game('[Auction "W"]\n- - 1D Pass', dealer="E"))
    assert record.auction == Auction.parse("1D P", Seat.EAST)


def test_the_dealer_tag_counts_without_an_auction_and_the_number_stands_in_for_it():
    assert only(game(dealer="S")).auction.dealer is Seat.SOUTH
    numbered = only(f'[Board "7"]\n[Deal "{DEAL}"]')
    assert (numbered.auction.dealer, numbered.vulnerability) == (Seat.SOUTH, Vulnerability.BOTH)


def test_the_deal_may_start_with_any_seat():
    assert only(game(deal=f"W:{WEST} {NORTH} {EAST} {SOUTH}")).board.deal == Deal.parse(DEAL)


def test_a_fourth_hand_is_worked_out_and_two_missing_hands_stay_missing():
    assert only(game(deal=f"N:{NORTH} - {SOUTH} {WEST}")).board.deal == Deal.parse(DEAL)
    two = only(game(deal=f"N:{NORTH} - {SOUTH} -"))
    assert two.hands == (Hand.parse(NORTH), None, Hand.parse(SOUTH), None)
    assert two.board is None


def test_notes_stay_on_their_call_and_never_come_from_the_play_or_another_board():
    first = game(
        '[Auction "N"]\n1C =1= Pass 1H {four !Hs} Pass\n1S! =2= AP\n{Well bid.}\n'
        '[Note "1:could be \\"short\\""]\n[Note "2:Alert: 4+ \\S"]\n'
        '[Play "E"]\nSJ =1=\n[Note "1:top of a sequence"]'
    )
    one, two = read_pbn(first + game('[Auction "N"]\n1C =1= AP', board=2)).records
    assert one.notes == {0: 'could be "short"', 2: "four ♥s", 4: "4+ ♠"}
    assert (one.alerts, one.commentary) == ({4}, "Well bid.")
    assert two.notes == {}


def test_commentary_may_hold_empty_lines_tags_and_markup():
    text = '{<b>Plan.</b> Lead the \\SQ &amp; hope.\n\n[Deal "not a tag"] 3 < 4}'
    assert only(game(text)).commentary == 'Plan. Lead the ♠Q & hope.\n\n[Deal "not a tag"] 3 < 4'


def test_a_comment_left_open_does_not_swallow_the_next_boards():
    reading = read_pbn(game("{never closed") + game("{closed}", board=2) + game(board=3))
    assert [record.commentary for record in reading.records] == ["never closed", "closed", ""]


def test_values_are_inherited():
    text = (
        game('[North "##Ann"]\n[South "Bo"]')
        + game('[South "#"]', deal="#", board=2)
        + game('[South "#"]', deal="#", board=3)
    )
    records = read_pbn(text).records
    assert [record.players for record in records] == [("Ann", "", "Bo", "")] * 3
    assert records[2].hands == records[0].hands


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (game(deal=DEAL.replace("AKQ2", "AKQ")), "12 cards"),
        (game(deal=DEAL.replace("AKQ2", "AKQ3")), "♠3 is in two hands"),
        (game(deal=f"N:{NORTH} {SOUTH}"), "four hands"),
        (game(deal="N:- - - -"), "no cards"),
        (game(deal=""), "no cards"),
        (game(dealer="Q"), "not a seat"),
        (game().replace('654"]', "654"), "not a tag"),
    ],
)
def test_a_bad_board_is_skipped_with_its_line(bad, reason):
    reading = read_pbn(game(board=5) + bad + game(board=6))
    assert [record.label for record in reading.records] == ["5", "6"]
    [fault] = reading.skipped
    assert fault.line == 10
    assert reason in fault.reason


@pytest.mark.parametrize("section", ["1S 1H AP", "1S AC Pass", "1S AP 2H"])
def test_a_board_outlives_its_bad_auction(section):
    reading = read_pbn(game(f'[Auction "N"]\n{section}'))
    assert not reading.records[0].auction.calls
    assert [fault.line for fault in reading.warnings] == [5]


def test_text_before_the_first_board_is_the_introduction():
    reading = read_pbn('[Event "Stayman"]\n{Ask for a major.}\n\n[Event ""]\n' + game())
    assert (reading.title, reading.introduction) == ("Stayman", "Ask for a major.")
    assert (len(reading.records), reading.skipped) == (1, [])


def awkward_records():
    hands = Deal.parse(DEAL).hands
    return [
        Record(
            hands,
            Auction.parse("P 1N X XX P P P", Seat.WEST),
            Vulnerability.EW,
            {1: 'say "15-17"] \\ ♠', 3: "to play"},
            frozenset({2, 3}),
            "Two\n\nparagraphs; [really] so",
            "12",
            ("#", 'O"Neil', "Łucja", ""),
            Seat.NORTH,
        ),
        Record(hands, Auction.parse("P P P P"), label="2"),
        Record(hands, Auction.parse("1C P", Seat.EAST), label="3"),
        Record((hands[0], None, hands[2], None), Auction(Seat.SOUTH), label="4"),
    ]


def test_what_is_written_reads_back_the_same():
    reading = read_pbn(write_pbn(awkward_records(), "A title", "Read this first."))
    assert reading.records == awkward_records()
    assert (reading.title, reading.introduction) == ("A title", "Read this first.")


def test_a_passed_out_board_has_no_declarer():
    assert '[Declarer ""]\r\n[Contract "Pass"]' in write_pbn(awkward_records()[1:2])


@pytest.mark.filterwarnings("ignore")
def test_endplay_reads_what_we_write():
    from endplay.parsers import pbn

    rng = random.Random(1)
    records = [
        replace(record, hands=Deal.shuffled(rng).hands, label="", commentary="a } b\n\n%c")
        for record in awkward_records()
    ]
    boards = pbn.load(io.StringIO(write_pbn(records, "Title", "Intro\n\nduction")))
    assert [board.deal.to_pbn() for board in boards] == [str(r.board.deal) for r in records]
    assert [len(board.auction) for board in boards] == [7, 4, 2, 0]
    assert boards[0].auction[3].announcement == "Alert: to play"
    assert (boards[0].dealer.abbr, boards[0].contract.declarer.abbr) == ("W", "N")
