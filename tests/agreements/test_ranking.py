from dataclasses import replace

from trainer.agreements.ranking import grouped, ranked
from trainer.agreements.review import review, seats_named
from trainer.bridge import Auction, Hand
from trainer.coach.costs import Scoring
from trainer.formats.records import Record
from trainer.judgement.simulation import Cost
from trainer.language import load_system

STRONG, WEAK = Hand.parse("AK2.Q432.K2.KJ32"), Hand.parse("9876.T98.T98.876")


def test_departures_are_ranked_by_cost_and_grouped_by_the_agreement_left():
    boards = [
        (STRONG, "1C", Cost(2, 0, 0.1, 0, 1, None, 0)),
        (STRONG, "1H", None),
        (WEAK, "1S", Cost(3, 0, 0.05, 0, 1, None, 0)),
        (STRONG, "P", Cost(2.5, 0, -0.2, 0, 1, None, 0)),
    ]
    records = [Record((hand, None, None, None), Auction.parse(call)) for hand, call, _ in boards]
    found = review(records, load_system("natural"), seats=seats_named("N"))
    priced = [
        replace(each, departures=(replace(each.departures[0], cost=cost),))
        for each, (*_, cost) in zip(found, boards, strict=True)
    ]
    ranking = ranked(priced, Scoring.IMPS)
    assert [each.board for each in ranking] == ["3", "4", "1", "2"]
    notrump, spade = grouped(ranking)
    assert notrump.name == "Opening 1NT"
    assert notrump.words(Scoring.IMPS) == "3 departures, 4.5 IMPs (1 not priced)"
    assert spade.name != "Pass"
    at_pairs = grouped(ranked(priced, Scoring.MATCHPOINTS))
    assert [each.words(Scoring.MATCHPOINTS) for each in at_pairs] == [
        "1 departure, 5% of a top",
        "3 departures, gains 10% of a top (1 not priced)",
    ]
