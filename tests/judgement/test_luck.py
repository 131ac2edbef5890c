from tests.drills.lessons import BOARD, SYSTEM
from tests.helpers import position
from trainer.bridge import Board, Contract, Deal, Seat, Strain
from trainer.judgement.luck import compare_contracts

GAME = Contract(3, Strain.NOTRUMP, 0, Seat.NORTH)
PART_SCORE = Contract(2, Strain.NOTRUMP, 0, Seat.NORTH)


def test_only_the_opponents_cards_change_and_they_still_fit_their_calls(written):
    board = Board(Deal((*BOARD.deal.hands[1:], BOARD.deal.hands[0])))
    seen = []

    def nine_then_eight(plays):
        seen.extend(deal for deal, _, _ in plays)
        return [8 + len(seen) % 2]

    at = position(written(SYSTEM), "P P P 1N P 3N P P P")
    theirs = Contract(3, Strain.NOTRUMP, 0, Seat.WEST)
    [prospect] = compare_contracts(
        at, board, Seat.SOUTH, [theirs, theirs], many_tricks=nine_then_eight, count=10, seed=1
    ).prospects
    assert (prospect.makes, prospect.average) == (0.5, (-400 + 50) / 2)
    assert {deal[Seat.SOUTH] for deal in seen} == {board.deal[Seat.SOUTH]}
    assert len(set(seen)) == 10
    assert all(15 <= deal[Seat.WEST].hcp <= 17 for deal in seen)


def test_a_game_that_always_makes_beats_the_part_score(written):
    solid = "N:AKQJ.AKQ.A32.A32 T98.JT9.KQJ.KQJT 432.432.7654.654 765.8765.T98.987"
    at = position(written(SYSTEM), "P P P P")
    comparison = compare_contracts(
        at, Board(Deal.parse(solid)), Seat.SOUTH, [PART_SCORE, None, GAME], count=4, seed=1
    )
    assert [prospect.makes for prospect in comparison.prospects] == [1, 0, 1]
    assert "3NT by North is better for you, by 6.0 IMPs" in comparison.sentence
