import random

import pytest

from tests.drills.lessons import BOARD, PROBLEM
from trainer.bridge import Call, Deal, Seat
from trainer.bridge.cards import card_words
from trainer.drills.building import Recipe, typed_in
from trainer.drills.cards import Layout, what_changed, with_deal
from trainer.drills.editing import overruled, with_note
from trainer.drills.plain import problem_as_plain, problem_from_plain
from trainer.support.errors import InputError

CARDS = {card_words(card): card for card in range(52)}
WEAKER = Layout.of(BOARD.deal).moved(CARDS["♥A"], Seat.WEST).moved(CARDS["♥4"], Seat.SOUTH)


def test_a_moved_card_must_be_made_up_for():
    with pytest.raises(InputError, match="South has 12 and West has 14"):
        _ = Layout.of(BOARD.deal).moved(CARDS["♥A"], Seat.WEST).deal
    assert str(WEAKER.deal[Seat.SOUTH]) == "K43.Q42.K54.7652"


def test_other_cards_are_bid_afresh_and_the_old_note_is_set_aside(systems):
    new = with_deal(with_note(PROBLEM, 2, "Twelve is plenty"), WEAKER.deal, systems)
    assert (str(new.auction), new.key, new.remark(2).note) == ("1N P 2N P P P", 2, "")
    assert "Twelve is plenty" in new.commentary
    assert what_changed(PROBLEM, new) == "The auction changes: South calls 2NT, not 3NT."


def test_the_teachers_own_call_outlasts_other_cards(systems):
    problem = overruled(PROBLEM, 2, Call.parse("6N"), systems)
    assert with_deal(problem, WEAKER.deal, systems).calls == problem.calls


def test_any_deal_leaves_a_board_that_can_be_stored(systems):
    rng = random.Random(1)
    for _ in range(30):
        new = with_deal(PROBLEM, Deal.shuffled(rng), systems)
        assert new.auction.is_over
        assert problem_from_plain(problem_as_plain(new)) == new


def test_a_typed_hand_gets_its_cards_and_leaves_a_whole_deal():
    rng = random.Random(2)
    for _ in range(50):
        layout = Layout.of(Deal.shuffled(rng)).moved(rng.randrange(52), Seat.EAST)
        layout = layout.typed(Seat.SOUTH, "xx KQxx Axxx xxx")
        layout = layout.typed(Seat.NORTH, "♠AK10xx ♥xxx ♦- ♣QJxxx", [Seat.SOUTH])
        south, north = layout.hand(Seat.SOUTH), layout.hand(Seat.NORTH)
        assert (north.lengths, north.hcp) == ((5, 0, 3, 5), 10)
        assert (south.lengths, south.hcp) == ((3, 4, 4, 2), 9)
        assert "T" not in str(south)


def test_typing_the_hand_that_is_there_moves_nothing():
    layout = Layout.of(BOARD.deal)
    assert layout.typed(Seat.SOUTH, "Kxx AQx Kxx xxxx") == layout
    assert layout.typed(Seat.SOUTH, "xx KQxx Axxx xxx").fault == ""


@pytest.mark.parametrize(
    ("text", "why"), [("xx KQxx Axxx xx", "12 cards"), ("AKQ", "four suits"), (" ", "Type a hand")]
)
def test_a_mistyped_hand_is_refused(text, why):
    with pytest.raises(InputError, match=why):
        Layout.of(BOARD.deal).typed(Seat.SOUTH, text)


def test_a_new_board_may_be_typed_with_small_cards(systems):
    hands = {Seat.SOUTH: "xx KQxx Axxx xxx", Seat.NORTH: "AKx Axx KJx Qxxx"}
    problem = typed_in(Recipe(systems), hands, Seat.NORTH, "")
    assert (problem.hand.hcp, problem.calls[2].text) == (9, "2N")
