"""Faults of other programs' robots in their own auctions, each sought over many random deals."""

import random
from functools import cache

import pytest

from tests.helpers import bid, position, uncontested
from trainer.bidding import Position, bid_board, choose, explain
from trainer.bridge import MAJORS, PASS, SUITS, Deal, Seat, Strain
from trainer.language import SILENT, Forcing, load_system

SYSTEM = "two-over-one"


@cache
def random_deals():
    rng = random.Random(7)
    return [Deal.shuffled(rng) for _ in range(4000)]


def strength(deal):
    return deal[Seat.NORTH].hcp + deal[Seat.SOUTH].hcp


def trumps(deal, suit):
    return deal[Seat.NORTH].lengths[suit] + deal[Seat.SOUTH].lengths[suit]


@cache
def auctions(least, most, count):
    """Deals on which North and South hold so many HCP, bid by them alone."""
    start = Position.start(load_system(SYSTEM), SILENT)
    deals = [deal for deal in random_deals() if least <= strength(deal) <= most][:count]
    assert len(deals) == count
    return [(deal, bid_board(start, deal)[0]) for deal in deals]


def every_auction():
    boards = auctions(20, 25, 200) + auctions(26, 29, 150) + auctions(30, 40, 70)
    return [(deal, end) for deal, end in boards if end.auction.contract]


def choices(calls, fitting=lambda hand: True, system=SYSTEM):
    """Random hands of one kind, each with its choice after our side's calls."""
    at = position(system, uncontested(calls))
    hands = [deal[seat] for deal in random_deals()[:400] for seat in Seat if fitting(deal[seat])]
    assert hands
    return [(hand, choose(at, hand)) for hand in hands]


def choices_in_turn(calls):
    """The same, for the hands that would have made this player's earlier calls."""
    steps = position(SYSTEM, uncontested(calls)).steps[-4::-4]
    return choices(calls, lambda hand: all(choose(s.before, hand).call is s.call for s in steps))


def tags(step):
    return set().union(*(option.tags for option in step.options))


@pytest.mark.parametrize(
    "calls",
    ["1S 3S 4C", "1H 2C 2D 2H 3H 3S", "1S 2H 3H 4H 4S", "1D 1S 2C 2H", "1N 4D", "2C 2D 2H 3C"],
)
def test_no_hand_passes_a_control_bid_or_another_forcing_call(calls):
    assert all(choice.call is not PASS for _, choice in choices(calls))


@pytest.mark.parametrize(
    "calls", ["1S 4N", "2H 4N", "4S 4N", "1C 1H 4N", "1D 2C 2D 3D 4N", "1N 4H 4S 4N", "2C 2S 4N"]
)
def test_the_ask_for_key_cards_is_answered_by_whatever_route_it_comes(calls):
    assert {choice.option.definition.context for _, choice in choices(calls)} == {
        "key-card-answers"
    }


def test_a_game_force_reaches_game():
    forced = [
        end for _, end in every_auction() if any(s.forcing is Forcing.GAME for s in end.steps)
    ]
    assert len(forced) > 50
    for end in forced:
        assert end.auction.last_bid.is_game or any(
            option.definition.ends_force for step in end.steps for option in step.options
        ), end


def test_an_artificial_bid_is_the_contract_only_in_a_real_fit():
    for deal, end in every_auction():
        final = next(step for step in reversed(end.steps) if step.call.is_bid)
        if final.artificial:
            assert trumps(deal, final.call.strain) >= 7, end


@pytest.mark.parametrize("opening", ["", "1C", "1D", "1H", "1S", "1N", "2N", "2H", "3D"])
def test_a_hand_too_strong_for_every_rule_does_not_pass(opening):
    least = 19 if opening in ("2H", "3D") else 12
    for hand, choice in choices(opening, lambda hand: hand.hcp >= least):
        assert choice.call is not PASS, hand


@pytest.mark.parametrize("opening", ["", "1C", "1D", "1H", "1S", "1N", "2C", "2S", "2N"])
def test_no_hand_falls_between_two_ranges(opening):
    assert [hand for hand, choice in choices(opening) if choice.fallback] == []


def test_hands_with_plenty_for_game_reach_it():
    boards = auctions(28, 40, 120)
    assert sum(not end.auction.last_bid.is_game for _, end in boards) <= 2


def test_nobody_raises_on_a_singleton_unless_partner_has_length_to_spare():
    for deal, end in every_auction():
        for step in end.steps:
            suit, partner = step.call.suit, step.before.view.players[2]
            if suit is not None and not step.artificial and deal[step.seat].lengths[suit] <= 1:
                assert deal[step.seat.partner].lengths[suit] >= 6 or partner.artificial, end


@pytest.mark.parametrize("opening", ["1C", "1D", "1H", "1S"])
def test_a_passed_hand_does_not_force_to_game(opening):
    at = position(SYSTEM, f"P P {opening} P")
    for _, choice in choices(f"P {opening}", lambda hand: hand.hcp <= 11):
        assert at.after(choice.call).steps[-1].forcing is not Forcing.GAME


def test_rebids_have_a_ceiling():
    for deal, end in every_auction():
        level = end.auction.last_bid.level
        assert level <= 5 or strength(deal) >= (22 if level == 6 else 26), end


@pytest.mark.parametrize("calls", ["1S 2C 2S 3C 3S 4C 4S 5C", "1H 2D 2H 3D 3H 4D 4H 5D 5H 6D"])
def test_a_minimum_does_not_rebid_its_suit_for_ever(calls):
    for hand, choice in choices(
        calls, lambda hand: 11 <= hand.hcp <= 13 and min(hand.lengths) >= 1
    ):
        if choice.call.strain in MAJORS and choice.call.level > 5:
            assert "A" in str(hand)
            assert choice.option.definition.name == "Small slam", hand


def test_nobody_bids_on_over_a_sign_off():
    pairs = [
        (step, reply)
        for _, end in every_auction()
        for step, reply in zip(end.steps, end.steps[2:], strict=False)
        if "signoff" in tags(step)
    ]
    assert len(pairs) > 50
    assert all(reply.call is PASS for _, reply in pairs)


def test_preference_is_given_once():
    for _, end in every_auction():
        if end.auction.last_bid.level == 3 and end.auction.last_bid.strain in SUITS:
            assert sum(step.call.is_bid for step in end.steps) <= 7, end


@pytest.mark.parametrize("calls", ["1N 4C 4H 4N", "2N 4C 4D 4N", "1D 1S 2N 4C 4S 4N"])
def test_4nt_after_gerber_is_to_play(calls):
    assert {choice.call for _, choice in choices(calls)} == {PASS}


@pytest.mark.parametrize("calls", ["1N 4N", "1N 2C 2D 4N", "1N 2D 2H 4N"])
def test_a_quantitative_4nt_is_not_answered_as_blackwood(calls):
    contexts = {choice.option.definition.context for _, choice in choices_in_turn(calls)}
    assert contexts == {"quantitative-answers"}


def test_of_two_five_card_suits_the_higher_is_opened():
    for hand, choice in choices("", lambda hand: 12 <= hand.hcp <= 21):
        fives = [suit for suit in SUITS if hand.lengths[suit] == 5]
        if len(fives) == 2:
            assert choice.call.strain is max(fives), hand


def test_a_game_is_seldom_played_away_from_a_nine_card_major_fit():
    boards = [
        end.auction.contract.strain
        for deal, end in auctions(26, 29, 150)
        if max(trumps(deal, major) for major in MAJORS) >= 9
    ]
    assert len(boards) > 20
    assert sum(strain not in MAJORS for strain in boards) <= 2


def test_a_slam_bid_after_asking_lacks_at_most_one_ace():
    slams = [
        (deal, end)
        for deal, end in every_auction()
        if end.auction.last_bid.level >= 6
        and any(step.call.strain is Strain.NOTRUMP and "ask" in tags(step) for step in end.steps)
    ]
    assert len(slams) > 15
    for deal, end in slams:
        assert f"{deal[Seat.NORTH]}{deal[Seat.SOUTH]}".count("A") >= 3, (str(deal), end)


@pytest.mark.parametrize(
    ("ours", "hand", "call"),
    [
        ("1S 4C", "AQ865.K72.A4.862", "4D"),  # nothing is wasted opposite the singleton
        ("1S 4C", "AQ865.872.A4.KQ2", "4S"),  # two points more, but five of them in clubs
        ("1D 1H 3H", "K.Q854.AKT6.K963", "4N"),  # a strong partner will hold key cards
        ("3N", "Q.A986.J754.T873", "4N"),
        ("1N 4N", "AK.K96.Q7642.A84", "6N"),
    ],
)
def test_a_hand_is_valued_for_slam(ours, hand, call):
    assert bid(load_system(SYSTEM), uncontested(ours), hand) == call


def test_a_near_solid_major_is_not_hidden_behind_notrump():
    assert bid(load_system(SYSTEM), uncontested("1C 1H 1S"), "7.AKQ987.Q63.T98") == "4H"


def test_a_denied_choice_cannot_be_misread():
    step = position(SYSTEM, "1N P 3N").steps[-1]
    assert "not (balanced or semi-balanced)" in explain(step).exact
