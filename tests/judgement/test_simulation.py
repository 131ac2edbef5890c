import random
import statistics
from contextlib import suppress

import numpy as np
import pytest

from tests.helpers import position
from trainer.bidding import choose
from trainer.bridge import Call, Contract, Deal, Hand, Seat, Strain, Vulnerability, imps
from trainer.dealing.batches import to_batch, to_deals
from trainer.judgement import solver
from trainer.judgement.layouts import layouts
from trainer.judgement.quick_tricks import estimate
from trainer.judgement.simulation import Swing, cost, prepare
from trainer.support.progress import Cancelled

TWELVE = Hand.parse("Q93.Q62.A875.A32")
PASS, GAME = Call.parse("P"), Call.parse("3N")


def dealt(auction, hand, count=60):
    at = position("two-over-one", auction)
    return at, to_deals(layouts(at, Hand.parse(hand), count, np.random.default_rng(1)))


def test_the_estimate_is_near_the_solver():
    rng = random.Random(99)
    deals = [Deal.shuffled(rng) for _ in range(12)]
    errors = estimate(to_batch(deals)).mean - [solver.trick_table(deal).rows for deal in deals]
    assert np.sqrt((errors**2).mean()) < 0.75


def test_the_estimate_treats_all_seats_and_all_suits_alike():
    deals = to_batch([Deal.shuffled(random.Random(5))])
    plain = estimate(deals).mean[0]
    turned = estimate(np.roll(deals, 1, axis=0)[:, ::-1]).mean[0]
    assert np.allclose(np.roll(plain, 1, axis=0)[:, [3, 2, 1, 0, 4]], turned, atol=1e-3)


def test_layouts_hold_the_hand_and_fit_partners_calls():
    at, deals = dealt("1N P 2C P 2H P", "KQ43.AJ32.K32.32")
    assert len({str(Deal.of(deal.hands)) for deal in deals}) == 60
    for deal in deals:
        assert str(deal[Seat.SOUTH]) == "KQ43.AJ32.K32.32"
        for step in at.steps[::4]:
            assert choose(step.before, deal[Seat.NORTH]).call is step.call


@pytest.mark.parametrize("auction", ["2C 2N 6N P", "1N X 7C P", "7N X XX"])
def test_an_auction_that_no_deal_fits_still_has_layouts(auction):
    _, deals = dealt(auction, "AKQJ.AKQJ.AKQ.AK", 20)
    assert len([Deal.of(deal.hands) for deal in deals]) == 20


def test_a_missed_game_costs_what_the_solver_says_and_more_when_vulnerable():
    plain, red = (
        cost(position("two-over-one", "1N P", v), TWELVE, PASS, GAME) for v in ("none", "ns")
    )
    assert plain.swing is Swing.MISSES_GAME
    assert red.imps > plain.imps + 1.5
    assert plain.matchpoints > 0.2
    swings = []
    for deal in dealt("1N P", str(TWELVE), 80)[1]:
        taken = solver.tricks(deal, Seat.NORTH, Strain.NOTRUMP)
        one, three = (
            Contract(level, Strain.NOTRUMP, 0, Seat.NORTH).score(taken, Vulnerability.NONE)
            for level in (1, 3)
        )
        swings.append(imps(three - one))
    assert plain.imps == pytest.approx(statistics.fmean(swings), abs=1.2)


def test_the_same_question_has_the_same_answer_and_a_gain_is_negative():
    at = position("two-over-one", "1N P")
    first = cost(at, TWELVE, PASS, GAME)
    cost.cache_clear()
    cost(position("two-over-one", "1S P"), TWELVE, PASS, GAME)
    assert cost(at, TWELVE, PASS, GAME) == first
    assert cost(at, TWELVE, GAME, PASS).imps == pytest.approx(-first.imps)


def test_preparing_saves_work_and_changes_no_figure_even_if_it_is_broken_off():
    at, reports = position("two-over-one", "1N P"), []

    def weighed(*preparations):
        cost.cache_clear()
        cost(position("two-over-one", "1S P"), TWELVE, PASS, GAME)
        for each in preparations:
            with suppress(Cancelled):
                prepare(at, TWELVE, GAME, each)
        reports.append(0)
        return cost(at, TWELVE, Call.parse("2N"), GAME, progress=count)

    def count(*_):
        reports[-1] += 1

    def give_up(*_, turns=iter(range(99))):  # noqa: B008
        if next(turns) == 7:
            raise Cancelled

    assert weighed() == weighed(give_up) == weighed(give_up, lambda *_: None)
    assert reports[2] < 0.85 * reports[0]
