"""PBN auctions as people type them."""

import pytest

from tests.formats.samples import GAME, TAGS, quietly, read
from trainer.bridge import Auction, Seat


def typed(section, first="N", tags=TAGS):
    return f'{tags}[Auction "{first}"]\n{section}\n'


@pytest.mark.parametrize(
    "section",
    [
        "1NT - 3NT -\n- -",
        "1NT – 3NT —\n-- --",
        "1NT - 3NT -\nPass Pass",
        "1NT-3NT---",
        "1NT - 3NT AP",
        "1NT - Pass - 3NT - Pass\nPass - Pass",
        "1NT-P-3NT-P-P-P",
        "1NT / 3NT /\n/ /",
        "1NT (Pass) 3NT (all pass)",
        "N E S W\n1NT Pass 3NT Pass\nPass Pass",
        "West North East South\n- 1NT Pass 3NT\nPass Pass Pass",
        "West  North East  South\n      1NT   Pass  3NT\nPass  Pass  Pass",
        "North East South West\n----- ---- ----- ----\n1NT Pass 3NT Pass\nPass Pass",
        "| South | West | North | East |\n| - | - | 1NT | Pass |\n| 3NT | AP |",
        "Ouest Nord Est Sud\n- 1SA Passe 3SA\nPasse Passe Passe",
        "N O S W\n1 SA pas 3 SA pas\npas pas",
        "North South\n1NT 3NT\nPass",
        "1NT Passe 3NT Passe\nPasse Passe",
        "1NT\nPasse\n3NT\nPasse\nPasse\nPasse",
        "1BA pas 3BA pas pas pas",
        "1ST Paso 3ST Passo Passz Pass.",
        "1 No Trump, No bid, 3 notrumps, No, NB, no bid",
        "1NT Pass 3NT All passed.",
        "1NT Pass 3NT Pass\nPass Pass\n\nThanks for the game,\nAnn",
        "1NT Pass 3NT Pass\nPass Pass\n\n3NT makes easily.",
    ],
)
def test_every_way_of_typing_a_raise_to_game(section):
    record = quietly(typed(section))
    assert (record.auction, record.notes) == (Auction.parse(GAME), {})


@pytest.mark.parametrize(
    ("section", "calls"),
    [
        ("1S Contre Surcontre", "1S X XX"),
        ("1 pik\nKontra\nRekontra", "1S X XX"),
        ("1!S Doublet 2\\H 3 clubs", "1S X 2H 3C"),
        ("- - 1NT -\n- -", "P P 1N P P P"),
        ("- - - -", "P P P P"),
        ("1C - 1H - X - 2H", "1C 1H X 2H"),
        ("1NT - 2C - 2H", "1N P 2C P 2H"),
        ("1C Pass\n-- \nGenerated 4 hands", "1C P"),
    ],
)
def test_other_calls(section, calls):
    assert quietly(typed(section)).auction == Auction.parse(calls)


@pytest.mark.parametrize(
    ("section", "calls", "warning"),
    [
        ("1NT\nPsas\n3NT\nAP", "", "'Psas' is not a call"),
        ("1NT Pass\nPartner thinks\n3NT AP", "", "'Partner' is not a call"),
        ("1NT Pass\nSomething else", "1N P", "end before 'Something else'"),
        ("1NT Pass\n\nSomething", "1N P", "end before 'Something'"),
        ("1NT Pass 3NT AP\nWell bid", GAME, "'Well bid', which is not read"),
        ("1NT Pass * 3NT AP", "1N P", "'3NT AP', which is not read"),
        ("1NT Pass; 3NT AP", "1N P", "a semicolon starts a comment"),
        ("1NT [15-17] Pass 3NT AP", "1N", "is not a tag"),
        ("1NT [strong hand] Pass 3NT AP", "1N", "'Pass 3NT AP' is not read"),
        ("1NT - 2C\n2H - 4H", "1N P 2C P 2H P 4H", "one side's"),
        ("1H-(2C)-2H-4H", "1H 2C 2H P 4H", "in brackets"),
        ("1NT Pass - -", "1N P P P", "is taken as a pass"),
        ("1SA Passe 2C", "1N P 2C", "C is taken as clubs"),
        ("1T Passe 1P", "", "'1T' is not a call"),
        ("N S E W\n1NT Pass", "", "not in the order"),
        ("W N E S\n1NT Pass 3NT Pass", "1N P 3N P", "first column is headed West"),
        ("1NT =1= Pass", "1N P", "no such Note"),
        ("1NT?! Pass", "1N P", "questionable"),
        ('1NT Pass 2NT AP\n[Contract "3NT"]', "1N P 2N P P P", "auction ends in 2NT"),
    ],
)
def test_no_auction_is_cut_or_guessed_at_without_a_warning(section, calls, warning):
    record, warnings = read(typed(section))
    assert str(record.auction) == calls
    assert warning in warnings


def test_calls_without_their_tag_are_reported():
    assert "under an Auction tag" in read(f"{TAGS}\n1NT Pass 3NT AP")[1]


def test_the_players_under_the_seats_are_kept():
    record = quietly(typed("N E S W\nAnn Bob Cy Di\n1NT Pass 3NT AP"))
    assert (str(record.auction), record.commentary) == (GAME, "Ann Bob Cy Di")


@pytest.mark.parametrize(
    "note",
    ["1 Strong", "1. Strong", "1) Strong", "=1= Strong", "1 - Strong", "01: Strong", "Strong"],
)
@pytest.mark.parametrize("call", ["1NT =1=", "1NT(1)", "1NT¹"])
def test_notes_however_they_are_numbered(call, note):
    assert quietly(typed(f'{call} Pass 3NT AP\n[Note "{note}"]')).notes == {0: "Strong"}


def test_a_note_may_start_with_a_range_or_stand_among_the_calls():
    record = quietly(typed('1NT =1= Pass\n[Note "15-17"]\n3NT (to play) AP'))
    assert (str(record.auction), record.notes) == (GAME, {0: "15-17", 2: "to play"})


def test_a_note_on_no_call_is_kept_and_reported():
    record, warnings = read(typed('1NT Pass\n[Note "1:Strong"]'))
    assert record.commentary == "1:Strong"
    assert "No call refers" in warnings


@pytest.mark.parametrize("blank", ["____", "_", "?", "???", "\n?", "__?"])
def test_a_quiz_stops_at_its_blank(blank):
    record = quietly(typed(f"Pass 1NT Pass {blank}"))
    assert (str(record.auction), record.student, record.poor) == ("P 1N P", Seat.WEST, set())


def test_a_question_mark_after_the_students_own_call_is_a_verdict():
    assert quietly(typed("1NT Pass 2NT ?", tags=f'{TAGS}[Student "S"]\n')).poor == {2}


@pytest.mark.parametrize(
    "call", ["2NT?", "2NT??", "2NT ?", "2NT ?\n", "2NT $2", "2NT$4", "2NT!! $4"]
)
def test_a_call_may_be_marked_as_bad(call):
    assert quietly(typed(f"1NT! Pass!? {call} AP")).poor == {2}
