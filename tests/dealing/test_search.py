from math import comb

import numpy as np
import pytest

from tests.dealing.statistics import (
    CLUBS,
    HEARTS,
    SPADES,
    E,
    N,
    S,
    W,
    alike,
    differences,
    hcp,
    is_sound,
    length,
)
from trainer.bridge import Hand, Seat
from trainer.dealing.batches import to_batch, to_deals
from trainer.dealing.honours_first import HonoursFirst
from trainer.dealing.odds import Odds
from trainer.dealing.orders import Case, ImpossibleError, NothingFoundError, Order, Predeal
from trainer.dealing.search import Search, deals, generator
from trainer.dealing.shapes_first import ShapesFirst
from trainer.dealing.two_seats import TwoSeats
from trainer.hands.arithmetic import add, multiply, within
from trainer.hands.conditions import all_of, any_of, shape
from trainer.hands.quantities import HCP, LENGTHS, cards_held
from trainer.hands.sets import EVERY_HAND, HandSet
from trainer.support.progress import Cancelled

PATTERNS = ((4, 3, 3, 3), (4, 4, 3, 2), (5, 3, 3, 2))
BALANCED = any_of(shape(pattern, any_order=True) for pattern in PATTERNS)


def hands(low=0, high=40, *conditions):
    return HandSet.of(all_of([within(HCP, low, high), *conditions]))


def suit(strain, low, high=13):
    return within(LENGTHS[strain], low, high)


def case(north=EVERY_HAND, east=EVERY_HAND, south=EVERY_HAND, west=EVERY_HAND):
    return Case((north, east, south, west))


def dealt(order, count, seed=1):
    batch = np.concatenate(list(Search(order, seed).batches(count)), axis=2)
    assert batch.shape[2] == count
    assert is_sound(batch)
    return batch


def between(values, low, high):
    return (values >= low) & (values <= high)


TWO = case(
    north=hands(14, 19, suit(SPADES, 4)), south=hands(9, 40, suit(SPADES, 0, 3), suit(HEARTS, 4))
)
FOUR = case(
    hands(11, 21, suit(SPADES, 4)),
    hands(8, 16, suit(HEARTS, 4)),
    hands(5, 11, suit(SPADES, 2)),
    hands(0, 9, suit(CLUBS, 0, 4)),
)


def meets_two(batch):
    north = between(hcp(batch, N), 14, 19) & (length(batch, N, SPADES) >= 4)
    south = (hcp(batch, S) >= 9) & (length(batch, S, SPADES) <= 3) & (length(batch, S, HEARTS) >= 4)
    return north & south


def meets_four(batch):
    return (
        between(hcp(batch, N), 11, 21) & (length(batch, N, SPADES) >= 4)
        & between(hcp(batch, E), 8, 16) & (length(batch, E, HEARTS) >= 4)
        & between(hcp(batch, S), 5, 11) & (length(batch, S, SPADES) >= 2)
        & (hcp(batch, W) <= 9) & (length(batch, W, CLUBS) <= 4)
    )  # fmt: skip


SAMPLERS = {
    "honours first": HonoursFirst,
    "shapes first": ShapesFirst,
    "two seats": lambda case, predeal: TwoSeats(case, predeal, (Seat.NORTH, Seat.SOUTH)),
}


def tried(source, batch_size):
    """At least 24,000 tries, and as many more as it takes to give 2,000 deals."""
    rng, found = generator(3), []
    while len(found) * batch_size < 24_000 or sum(each.shape[2] for each in found) < 2_000:
        found.append(source.attempt(rng, batch_size))
    return np.concatenate(found, axis=2)


@pytest.mark.parametrize(
    ("sampler", "batch_size"),
    # Only the usual sampler draws a small batch in another way.
    [*((each, 12_000) for each in SAMPLERS.values()), (ShapesFirst, 3_000)],
    ids=[*SAMPLERS, "small batches"],
)
@pytest.mark.parametrize(("wanted", "meets"), [(TWO, meets_two), (FOUR, meets_four)], ids="24")
def test_a_sampler_deals_as_plain_rejection_does(shuffled, sampler, batch_size, wanted, meets):
    ours = tried(sampler(wanted, Predeal()), batch_size)
    assert is_sound(ours)
    assert meets(ours).all()
    assert differences(ours, shuffled[:, :, meets(shuffled)]) == []


def counting_length(points, strain):
    return HandSet.of(within(add(HCP, multiply(LENGTHS[strain], 2)), points, 99))


def test_honours_first_deals_as_plain_rejection_does_where_shape_stands_in_for_points(shuffled):
    wanted = case(*(counting_length(17, strain) for strain in range(4)))
    meets = np.all([hcp(shuffled, at) + 2 * length(shuffled, at, at) >= 17 for at in range(4)], 0)
    source = HonoursFirst(wanted, Predeal())
    ours = source.attempt(generator(1), 30_000)
    assert differences(ours, shuffled[:, :, meets]) == []
    share = ours.shape[2] / 30_000 * source.size / ShapesFirst(Case(), Predeal()).size
    assert share == pytest.approx(meets.mean(), rel=0.1)


def holding(strain, cards, count=1):
    return within(cards_held(strain, cards), count, count)


@pytest.mark.parametrize("lone", ["T", "9"])
def test_honours_first_agrees_with_the_exact_count_on_freaks_with_tens_and_nines(lone):
    """Two such long spade suits seldom add up without a tilt."""
    north = hands(8, 40, suit(SPADES, 7), suit(CLUBS, 1, 1), holding(CLUBS, lone))
    south = hands(8, 40, suit(SPADES, 6), holding(SPADES, "T"))
    wanted = case(north=north, south=south)
    source, exact = HonoursFirst(wanted, Predeal()), SAMPLERS["two seats"](wanted, Predeal())
    ours = source.attempt(generator(1), 30_000)
    assert ours.shape[2] > 100
    assert differences(ours, exact.attempt(generator(2), 5_000)) == []
    assert ours.shape[2] == pytest.approx(30_000 * exact.size / source.size, rel=0.2)


def test_four_hands_that_need_every_point_are_dealt_with_little_effort():
    search = Search(Order((case(*(counting_length(26, strain) for strain in range(4))),)), 1)
    assert len(search.deals(24)) == 24
    assert search.effort < 1_000_000
    assert search.estimate.probability < 1e-9


def test_the_chi_square_test_sees_the_bias_of_keeping_one_hand(shuffled):
    """North dealt without regard to South is what keeping North and redealing the rest gives."""
    kept = dealt(Order((case(north=TWO.seats[N]),)), 10_000)
    assert not alike(hcp(kept, N), hcp(shuffled[:, :, meets_two(shuffled)], N))


def test_partners_long_suits_shorten_ours():
    south = hands(8, 40, suit(SPADES, 5, 5), suit(HEARTS, 4, 4))
    batch = dealt(Order((case(north=hands(15, 17, BALANCED), south=south),)), 40_000)
    assert (length(batch, N, SPADES) >= 4).mean() == pytest.approx(0.238, abs=0.008)


def test_with_no_condition_every_deal_is_as_likely(shuffled):
    assert differences(dealt(Order(), 40_000), shuffled[:, :, :100_000]) == []


def test_a_deal_in_two_cases_is_no_likelier_than_any_other(shuffled):
    order = Order((case(north=hands(15, 40)), case(south=hands(0, 40, suit(SPADES, 5)))))
    meets = (hcp(shuffled, N) >= 15) | (length(shuffled, S, SPADES) >= 5)
    assert differences(dealt(order, 30_000), shuffled[:, :, meets]) == []
    assert Search(order, 1).odds().probability == pytest.approx(meets.mean(), rel=0.06)


@pytest.mark.parametrize("sampler", SAMPLERS.values(), ids=SAMPLERS)
def test_predealt_cards_high_and_low_leave_the_rest_uniform(shuffled, sampler):
    predeal = Predeal().giving(Seat.NORTH, (1, 0, 0, 0)).giving(Seat.WEST, (0, 0, 0, 1 << 12))
    wanted = case(north=hands(10, 40), south=hands(0, 12, suit(CLUBS, 3)))
    meets = (shuffled[N, CLUBS] & 1 == 1) & (shuffled[W, SPADES] >> 12 == 1)
    meets &= (hcp(shuffled, N) >= 10) & (hcp(shuffled, S) <= 12) & (length(shuffled, S, CLUBS) >= 3)
    ours = tried(sampler(wanted, predeal), 20_000)
    assert is_sound(ours)
    assert differences(ours, shuffled[:, :, meets]) == []
    odds = Search(Order((wanted,), predeal)).odds()
    assert odds.exact
    assert odds.probability == pytest.approx(meets.mean(), rel=0.04)


@pytest.mark.parametrize("given", [1, 2, 3, 4])
def test_whole_hands_can_be_predealt(given):
    (original,) = deals(Order(), 1, seed=5)
    predeal = Predeal.of_hands({seat: original[seat] for seat in list(Seat)[:given]})
    found = deals(Order(predeal=predeal), 20, seed=1)
    assert all(deal.hands[:given] == original.hands[:given] for deal in found)
    assert is_sound(to_batch(found))
    assert len(set(found)) == (20 if given < 3 else 1)


def test_odds_for_one_seat_are_the_published_ones():
    odds = Search(Order((case(east=HandSet.of(shape((4, 3, 3, 3), any_order=True))),))).odds()
    assert odds == Odds(pytest.approx(0.105361, abs=1e-6), exact=True)


def test_odds_for_two_seats_are_exact():
    north, south = (HandSet.of(suit(SPADES, cards, cards)) for cards in (5, 4))
    ways = comb(13, 5) * comb(39, 8) * comb(8, 4) * comb(31, 9)
    expected = ways / comb(52, 13) / comb(39, 13)
    assert Search(Order((case(north=north, south=south),))).odds() == Odds(
        pytest.approx(expected, rel=1e-12), True
    )


def test_odds_for_four_seats_are_an_estimate(shuffled):
    odds = Search(Order((FOUR,)), 1).odds()
    assert odds == Odds(pytest.approx(meets_four(shuffled).mean(), rel=0.08), exact=False)


@pytest.mark.parametrize(
    ("odds", "text"),
    [
        (Odds(0.0487, True), "1 in 20.5"),
        (Odds(1 / 1745.6, True), "1 in 1,746"),
        (Odds(1 / 3_141_592_653, False), "about 1 in 3,100,000,000"),
        (Odds(0.632, True), "63.2%"),
        (Odds(1.0, True), "100%"),
        (Odds(0.0, True), "never"),
    ],
)
def test_odds_read_as_players_say_them(odds, text):
    assert str(odds) == text


def test_two_hands_described_to_the_last_honour_are_dealt_with_little_effort():
    def exactly(lengths, honours):
        held = [
            within(cards_held(strain, card), card in cards, card in cards)
            for strain, cards in enumerate(reversed(honours))
            for card in "AKQJ"
        ]
        return hands(0, 40, shape(lengths, any_order=False), *held)

    north = exactly((6, 1, 5, 1), ("AKJ", "", "KQ", "A"))
    south = exactly((3, 6, 0, 4), ("Q", "AKQ", "", "KJ"))
    search = Search(Order((case(north=north, south=south),)), 1)
    assert len(search.deals(100)) == 100
    assert search.effort < 400_000
    assert search.odds().probability < 1e-12


ACE_OF_SPADES = within(cards_held(SPADES, "A"), 1, 1)
FLAT = HandSet.of(shape((4, 3, 3, 3), any_order=True))


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        (
            case(north=hands(22), south=hands(19)),
            "North needs at least 22 HCP and South at least 19",
        ),
        (case(hands(15), hands(15), hands(11)), "the pack has only 40"),
        (case(*[hands(0, 9)] * 4), "the pack has 40 HCP"),
        (case(*[HandSet.of(suit(HEARTS, 7))] * 2), "at least 7 hearts and East at least 7"),
        (case(FLAT, FLAT, FLAT, HandSet.of(suit(CLUBS, 0, 0))), "clubs"),
        (case(*[HandSet.of(ACE_OF_SPADES)] * 2), "North and East would need the same cards"),
        (
            case(*[HandSet.of(any_of([holding(SPADES, "AK", 2), holding(CLUBS, "AK", 2)]))] * 3),
            "the honours cannot be shared out",
        ),
        (
            case(west=hands(37, 40, suit(CLUBS, 5))),
            "no hand meets everything that is asked of West",
        ),
    ],
)
def test_impossible_conditions_are_refused_with_the_reason(wanted, reason):
    with pytest.raises(ImpossibleError, match=reason):
        deals(Order((wanted,)), 1, seed=1)


def test_a_card_cannot_be_predealt_twice():
    hand = Hand.parse("AKQ2.432.432.432")
    with pytest.raises(ImpossibleError, match="North and South both need the ♣4"):
        Predeal.of_hands({Seat.NORTH: hand, Seat.SOUTH: hand})


def nothing(batch, _):
    return np.zeros(batch.shape[2], bool)


def test_a_search_that_finds_nothing_stops_and_says_so():
    with pytest.raises(NothingFoundError, match="found no deal"):
        deals(Order(tests=(nothing,), patience=50_000), 1)


def test_a_search_that_finds_nothing_can_be_cancelled():
    reports = []

    def progress(done, total):
        reports.append((done, total))
        if len(reports) == 4:
            raise Cancelled

    with pytest.raises(Cancelled):
        deals(Order(tests=(nothing,), patience=10**15), 5, progress=progress)
    assert reports == [(0, 5)] * 4


@pytest.mark.parametrize("seed", [0, -7, 10**30])
def test_a_seed_repeats_a_run(seed):
    order = Order((TWO,))
    assert deals(order, 9, seed=seed) == deals(order, 9, seed=seed) != deals(order, 9, seed=7)


def test_batches_and_deals_convert_both_ways(shuffled):
    assert np.array_equal(to_batch(to_deals(shuffled[:, :, :5])), shuffled[:, :, :5])
