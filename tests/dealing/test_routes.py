import math
import random
from itertools import islice

import pytest

from tests.helpers import position
from trainer.bidding import Position, bid_board, choose
from trainer.bridge import Deal, Seat
from trainer.dealing.auctions import auction_odds
from trainer.dealing.batches import to_deals
from trainer.dealing.reach import Reach
from trainer.dealing.robots import answers
from trainer.dealing.walk import Walk
from trainer.language import SILENT, load_system, shipped_names


@pytest.mark.parametrize("name", shipped_names())
def test_bidding_a_batch_is_bidding_each_hand(name):
    for node in islice(Walk([position(name)]), 0, 48, 6):
        at, batch = node.position, node.deals[:, :, :60]
        made = [None] * batch.shape[2]
        for answer in answers(at, batch[at.turn]):
            for place in answer.places:
                made[place] = answer[:3]
        choices = [choose(at, deal[at.turn]) for deal in to_deals(batch)]
        assert made == [(it.call, it.option, it.fallback) for it in choices]


def test_a_walk_visits_every_auction_commonest_first_with_deals_that_reach_it(small):
    start = position(small, opponents=SILENT)
    walk = Walk([start], interest=lambda at: len(at.auction) <= 5)
    nodes = {str(node.position.auction): node for node in walk}
    assert walk.complete
    assert list(nodes)[:3] == ["", "P", "P P"]
    assert "1N P 6N" not in nodes
    for auction in ("1N P 2C P 2S", "1H P 7H", "2C P 2D P 7N"):
        at = nodes[auction].position
        assert nodes[auction].frequency == pytest.approx(auction_odds(at).probability, rel=0.5)
        for deal in to_deals(nodes[auction].deals[:, :, :5]):
            assert bid_board(start, deal)[0].auction.first(len(at.auction)) == at.auction


def test_a_walk_stops_at_its_floor(small):
    walk = Walk([position(small, opponents=SILENT)], floor=0.01)
    assert min(node.frequency for node in walk) >= 0.01
    assert not walk.complete


def test_distance_counts_the_calls_of_our_side_and_minds_whose_turn_it_is(small):
    reach = Reach(small, [it for it in small.definitions if it.name == "Hearts"], Seat.NORTH)
    auctions = ("", "1N", "1N P", "1N P 2C P", "P P", "1H P", "1N P 2C 2H")
    assert [reach.distance(position(small, it)) for it in auctions] == [
        2,
        1,
        1,
        0,
        3,
        math.inf,
        math.inf,
    ]


def test_an_opening_is_out_of_reach_once_somebody_has_bid(written):
    system = written("""
        system "Guarded"
        start anything
        otherwise anything
        context anything
          if opening-seat 0
            use openings
          P "Pass"
        context openings
          1x "Opening"  hcp 12+, x 5+
            4x "Raise"  x 5+
    """)
    reach = Reach(system, [it for it in system.definitions if it.name == "Raise"], Seat.SOUTH)
    distances = [reach.distance(position(system, it)) for it in ("", "1H P", "P 1H")]
    assert distances == [1, 0, math.inf]


@pytest.mark.parametrize("name", shipped_names())
def test_no_definition_that_comes_up_was_thought_out_of_reach(name, thorough):
    system, rng, reaches = load_system(name), random.Random(1), {}
    for _ in range(25 if thorough else 6):
        end, choices = bid_board(Position.start(system), Deal.shuffled(rng))
        for step, choice in zip(end.steps, choices, strict=True):
            for definition in choice.option.definitions if choice.option else ():
                key = definition, step.seat
                if key not in reaches:
                    reaches[key] = Reach(system, [definition], step.seat)
                earlier = end.steps[: step.index + 1]
                assert all(reaches[key].distance(it.before) < math.inf for it in earlier), key
