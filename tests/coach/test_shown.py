from tests.helpers import position
from tests.tables import CONTESTED, SYSTEM
from trainer.bridge import Hand, Seat, Strain
from trainer.coach.shown import report


def test_partner_comes_first_and_the_newest_change_is_marked(written):
    found = report(position(written(SYSTEM), "1H 1S 2H"), Seat.SOUTH, CONTESTED.deal[Seat.SOUTH])
    partner, own, left, right = found.seats
    assert [each.seat.letter for each in found.seats] == ["N", "S", "W", "E"]
    assert (own.ranges["hcp"].bounds, right.ranges["S"].bounds) == ((6, 9), (5, 13))
    assert (partner.headline, left.headline) == ("5+ hearts, 12-19 HCP", "")
    assert {"hcp", "H"} <= own.changed
    assert not partner.changed
    assert found.together == "18–28 HCP, 8+ hearts"
    assert found.with_hand == "19–26 HCP, 8+ hearts"


def test_a_relay_narrows_to_the_shape_the_measures_and_the_honours(written):
    system = written(SYSTEM)
    early = report(position(system, "1C P"), Seat.SOUTH).seats[0]
    assert (len(early.alternatives), early.shapes, early.held) == (2, (), "")
    late = report(position(system, "1C P 1D P 1H"), Seat.SOUTH).seats[0]
    assert late.shapes == (("4=4=3=2", 1),)
    assert late.ranges["controls"].bounds == (8, 9)
    assert (late.held, late.lacking) == ("♠AK", "♥Q")
    assert late.top_honours[Strain.SPADES] == (2, 3)


def test_either_or_is_left_out_when_one_side_is_any_hand(written):
    system = written(SYSTEM.replace("hcp 12-14, C 5+  shares", "shares"))
    assert report(position(system, "1C P"), Seat.SOUTH).seats[0].alternatives == ()


def test_the_ranges_are_true_of_the_four_hands_together():
    found = report(position("two-over-one", "1N P 3N"), Seat.SOUTH)
    west = found.seats[2]
    assert west.ranges["hcp"].bounds == (0, 15)
    assert west.ranges["hcp"].likely[1] <= 12


def test_one_long_suit_leaves_little_of_it_for_the_others():
    north = report(position("two-over-one", "P 4S"), Seat.SOUTH).seats[0]
    assert north.ranges["S"].bounds[1] == 5
    assert north.ranges["S"].likely[1] <= 4


def test_the_students_cards_count_only_when_asked_for():
    at, hand = position("two-over-one", "1N P"), Hand.parse("AKQJT98.AK.AK.32")
    public, own = (report(at, Seat.SOUTH, hand, from_own_cards=asked) for asked in (False, True))
    assert public.seats[2].ranges["hcp"].bounds == (0, 25)
    assert own.seats[2].ranges["hcp"].bounds == (0, 1)
    assert own.seats[0].ranges["S"].bounds == (2, 5)


def test_calls_that_cannot_all_be_true_are_taken_one_by_one():
    found = report(
        position("two-over-one", "2N P"),
        Seat.SOUTH,
        Hand.parse("AKQJT98.AK.AK.32"),
        from_own_cards=True,
    )
    assert found.is_at_odds
    assert found.seats[0].headline == "a balanced hand, 20-21 HCP"
