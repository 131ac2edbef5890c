import pytest

from tests.formats.samples import AUCTION, MD, TAGS, quietly, read
from trainer.bridge import Seat
from trainer.formats.boards import parse_boards
from trainer.formats.records import Cue

STAYMAN = '[Auction "N"]\n1NT Pass 2C Pass\n2H Pass Pass Pass\n'


def test_the_text_about_a_bid_goes_with_it_and_the_directives_are_kept_apart():
    record = quietly(
        f"{TAGS}{AUCTION}{{[show S]Partner opens. Your call? [BID 3NT]\nBid game. [NEXT]\n"
        "[show NS]You hold 28 points.}"
    )
    assert record.notes == {2: "Partner opens. Your call? Bid game."}
    assert record.commentary == "You hold 28 points."
    assert record.cues == (
        Cue("show", "S", 2, 0),
        Cue("bid", "3NT", 2, len("Partner opens. Your call?")),
        Cue("next", "", 2, len(record.notes[2])),
        Cue("show", "NS", None, 0),
    )


def test_each_bid_finds_the_students_own_call():
    record = quietly(f"{TAGS}{{Shape.}}{STAYMAN}{{[BID 2\\C]Ask.[bid pass]Enough.}}{{The end.}}")
    assert (record.notes, record.student) == ({2: "Ask.", 6: "Enough."}, Seat.SOUTH)
    assert record.commentary == "Shape.\n\nThe end."


@pytest.mark.parametrize(
    "directive",
    [
        *("[SHOW ALL]", "[hide EW]", "[ROTATE]", "[RESET]", "[ACCEPT 4S Pass]", "[AUCTION off]"),
        *("[showcards W:SK E:S7]", "[PLAY N:SQ,E:S8]", "[choose-card any:DK,DA]", "[SHOW_LEAD]"),
        *("[clear-commentary]", "[POST-AUCTION]", "[ show\nNS ]"),
    ],
)
def test_no_directive_is_left_in_any_text(directive):
    text = f"One {directive} two."
    reading = parse_boards(f'{{{text}}}\n\n{TAGS}{{{text}}}\n[Auction "N"]\n1NT {{{text}}} AP\n')
    [record] = reading.records
    for shown in (reading.introduction, record.commentary, record.notes[0]):
        assert shown.split() == ["One", "two."]
    assert (len(record.cues), reading.warnings) == (2, [])


def test_prose_in_brackets_stays():
    prose = "[show your work] [play low] [sic] [AKQJ] [bid again]"
    assert quietly(f"{TAGS}{{{prose}}}").commentary == prose
    assert quietly(f"{TAGS}{{[NEXT]{prose}}}").commentary == prose


def test_an_unknown_directive_and_a_bid_that_was_not_made_are_reported():
    record, warnings = read(f"{TAGS}{AUCTION}{{Well? [BID 4S] Game. [FLASH 3]}}")
    assert (record.commentary, record.notes) == ("Well?\n\nGame.", {})
    assert "asks for '4S'" in warnings
    assert "'[FLASH]' is taken as a lesson's directive" in warnings


def test_lin_may_be_a_lesson_too():
    record = quietly(f"{MD}mb|1Np3Nppp|nt|[show S][BID 3NT] Game.|")
    assert (record.notes, record.commentary) == ({2: "Game."}, "")
