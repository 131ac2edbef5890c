"""Meanings, reasons, sums and the glossary, as a student reads them."""

import itertools
import random

import pytest

from tests.helpers import position
from trainer.bidding import Position, bid_board, choose
from trainer.bridge import PASS, Board, Call, Deal, Hand
from trainer.coach import glossary
from trainer.coach.costs import Scoring, cost_words
from trainer.coach.hints import counting
from trainer.coach.marker import grade
from trainer.coach.marks import Mark
from trainer.coach.portraits import portrait
from trainer.coach.reasons import answer
from trainer.coach.summaries import summary
from trainer.coach.why_not import why_not
from trainer.judgement.simulation import Cost, Swing
from trainer.language import load_system, shipped_names


def told(auction, system="two-over-one"):
    return summary(position(system, auction).steps[-1])


@pytest.mark.parametrize(
    ("auction", "words"),
    [
        ("1S P 1N", "Forcing notrump: 6-12 points and at most 3 spades. Forcing: opener must bid."),
        ("1D", "Opening 1♦: 12-21 points and usually 4+ diamonds"),
        ("1N P 2H", "Transfer to spades, asking partner to bid 2♠: 5+ spades."),
        ("1S 2S", "5+ hearts and a five-card minor"),
        ("1S X", "3+ cards in hearts, diamonds and clubs"),
        ("1H P 2H 2S", "(fewer with more spades)"),
        ("1N P 2S", "at least 5-4 in the minors"),
        ("1N P 3N X", "the tricks to beat them"),
        ("1H P 2H P 4H X", "Penalty double"),
        ("1H P 4H X", "Takeout double"),
        ("1N P 2D X", "Lead-directing double"),
    ],
)
def test_a_meaning_gives_the_purpose_and_the_usual_hand(auction, words):
    assert words in told(auction)


@pytest.mark.parametrize(("system", "least"), [("standard-american", 22), ("acol", 23)])
def test_a_range_written_as_more_than_is_told_in_whole_points(system, least):
    assert f" {least}+ HCP" in told("2C", system)


def test_a_users_own_rules_are_summed_up_too(written):
    system = written("""
        system "Ours"
        start openings
        context openings
          2D "Multi"  hcp 6-10, S 6 or H 6  artificial, forcing
             or hcp 20-22, shortest 2+, third-longest 3+
          1C "Club"  hcp 12-14, C 5+
          1C "Big club"  hcp 23+  shares, artificial
          1S "Spades"  hcp 11+, S 5+
             X "Huge"  hcp 30+  after 2H
          P "Pass"
    """)
    assert told("2D", system).startswith(
        "Multi: either 6-10 HCP and a six-card major; or 20-22 HCP and a balanced hand."
    )
    assert told("1C", system).startswith("Club: 12-14 HCP and 5+ clubs. Also “Big club”: 23+ HCP.")
    assert "No hand can fit it" in told("1S 2H X", system)


def test_what_is_said_without_usually_is_true_of_the_hands_that_call(thorough):
    """The sample is too small to judge each system by itself."""
    for names in [[each] for each in shipped_names()] if thorough else [shipped_names()]:
        assert_summaries_are_true_and_short(map(load_system, names), 40 if thorough else 12)


def assert_summaries_are_true_and_short(systems, boards):
    rng, said, untrue, long = random.Random(11), 0, [], []
    for system, number in itertools.product(systems, range(1, boards + 1)):
        board = Board.numbered(number, Deal.shuffled(rng))
        start = Position.start(system, system, board.dealer, board.vulnerability)
        end, choices = bid_board(start, board.deal)
        for step, choice in zip(end.steps, choices, strict=True):
            if step.call is not PASS and not choice.fallback:
                usual, hand = portrait(step.before, [choice.option]), board.deal[step.seat]
                said += 1
                untrue += [it.words for it in usual.shape if it.is_sure and not it.holds(hand)]
                words = summary(step).lower().split()
                long += [step] * (len(words) > 45 or words.count("or") > 2)
    assert len(untrue) <= said / 100, untrue
    assert len(long) < said / 50


@pytest.mark.parametrize(
    ("auction", "hand", "call", "words"),
    [
        ("1N P", "KJ643.AQ7.Q5.872", "2S", "You have 5 spades, but here a long suit is shown by a"),
        ("1N P", "KQ43.AJ32.K32.32", "3N", "partner will not expect a four-card major"),
        ("", "AQ2.KJ3.K832.432", "1N", "15-17 HCP and a balanced hand. You have only 13 HCP."),
        ("1D P", "AK92.KT85.A3.KT2", "P", "Your 17 and partner's 11+ make 28+, enough for game."),
        ("1S P 3S P 4N P", "K432.A32.Q32.Q32", "5D", "You have 2 key cards for spades."),
        (
            "1N P 2C P",
            "AKQ7.T84.A84.AT7",
            "2N",
            "asks a question, and 2NT is not one of the answers",
        ),
        ("1N P 2C P", "AKQ7.T84.A84.AT7", "P", "is forcing, and does not show clubs"),
        ("1H", "AQ2.32.KQ32.AJ32", "1N", "Your hearts are ♥32."),
        ("", "AK432.2.AQ32.432", "1D", "You have 5 spades."),
    ],
)
def test_a_reason_gives_the_fact_that_decides(auction, hand, call, words):
    assert words in why_not(position("two-over-one", auction), Hand.parse(hand), Call.parse(call))


def test_a_missed_part_score_is_not_explained_by_hopes_of_game():
    at = position("two-over-one", "1C 1S X P 2H P P")
    reason = why_not(at, Hand.parse("983.T42.KT98.K87"), Call.parse("P"))
    assert "You have 6 points." in reason
    assert "game" not in reason


def test_a_game_is_not_explained_by_a_sum_that_falls_short_of_one():
    at, hand = position("two-over-one", "3H 4C P"), Hand.parse("KT43.Q7.AKT87.Q7")
    assert answer(at, hand, choose(at, hand)).endswith("): your 2 clubs and partner's 6+ make 8+.")


def test_the_sums_of_the_hand_and_of_the_pair():
    assert counting(position("two-over-one", "1S P 3S P"), Hand.parse("AKJ32.K32.Q32.32")) == (
        "You have 14 points (13 HCP + 1 for the club doubleton). "
        "Your 14 and partner's 10-12 make 24-26."
    )


@pytest.mark.parametrize(
    ("imps", "share", "scoring", "mark", "words"),
    [
        (
            0.2,
            0.1,
            Scoring.IMPS,
            Mark.CLOSE,
            "does about the same. Over 100 likely deals it loses 0.2",
        ),
        (4.0, 0.2, Scoring.IMPS, Mark.WRONG, "misses a game about half the time. Over 100"),
        (4.0, 0.2, Scoring.MATCHPOINTS, Mark.WRONG, "it loses 20 ± 2% of a top"),
        (4.0, 0.01, Scoring.MATCHPOINTS, Mark.CLOSE, "does about the same"),
        (-2.0, -0.2, Scoring.IMPS, Mark.WRONG, "but partner must be able to trust you"),
    ],
)
def test_a_cost_is_words_and_then_a_figure(imps, share, scoring, mark, words):
    cost = Cost(imps, 0.3, share, 0.02, 100, Swing.MISSES_GAME, 0.5)
    assert words in cost_words(cost, scoring, mark)


def test_terms_are_found_once_each_and_the_text_is_kept_whole():
    text = "A reverse is forcing. Stoppers, a stopper <b>&</b> unbalanced, forcing to game."
    pieces = glossary.pieces(text)
    assert "".join(words for words, _ in pieces) == text
    terms = [term for _, term in pieces if term]
    assert terms == ["Reverse", "Forcing", "Stopper", "Unbalanced", "Forcing to game"]
    assert glossary.meaning_of("Balanced").startswith("Balanced: No void or singleton")


def test_a_suit_after_a_level_is_its_symbol():
    assert told("1S P 1N P 3S", "kaplan-sheinwold").count("Too strong for 2♠") == 1


@pytest.mark.parametrize(
    ("system", "auction", "cards", "call", "words"),
    [
        ("acol", "1H P 1S P", "KQ42.AQ973.K65.5", "4S", "17 points (14 HCP + 3 for the club"),
        (
            "standard-american",
            "1S P",
            "KJ73.5.Q9642.K83",
            "2S",
            "12 points (9 HCP + 3 for the heart",
        ),
        (
            "standard-american",
            "",
            "KJ732.5.Q9642.Q3",
            "1S",
            "10 points (8 HCP + 1 for the long spades",
        ),
    ],
)
def test_the_sum_is_the_one_that_the_rule_counts(system, auction, cards, call, words):
    at, hand = position(system, auction), Hand.parse(cards)
    assert words in grade(at, hand, Call.parse(call)).reason
    assert words in counting(at, hand)


@pytest.mark.parametrize(
    ("system", "auction", "cards", "call", "words"),
    [
        ("acol", "", "Q6.972.QT72.AKT3", "1C", "12-22 points and 4+ clubs. You have only 11"),
        ("acol", "", "K942.A762.97.KQ4", "1H", "a balanced 12 HCP, and one call shows both"),
        ("acol", "", "K5.A965.86.AKQ63", "1H", "at least as many hearts as clubs"),
        ("acol", "", "AQJ72.KQJ87.Q4.Q", "1H", "5 spades. After 1♥, partner will expect fewer."),
        ("acol", "", "AQ96.QJ6.JT54.A4", "1S", "with a point more 1♠ would be right"),
        ("acol-level-1", "1S P", "KJ72.953.J97.AJ7", "2D", "more exact call"),
        ("two-over-one", "2N P", "J7.8652.J9.QT752", "3N", "You have only 4 HCP."),
        ("standard-american", "P P 1S P", "J3.A874.AQ42.732", "2C", "partner will expect more."),
        ("standard-american", "", "AK92.94.AK.AKQ42", "2C", "usually 22+ HCP"),
    ],
)
def test_a_reason_agrees_with_what_a_beginner_has_read(system, auction, cards, call, words):
    assert words in grade(position(system, auction), Hand.parse(cards), Call.parse(call)).reason


@pytest.mark.parametrize(
    ("system", "auction", "cards", "words"),
    [
        ("acol", "", "AKQT4.864.Q4.Q52", "You have 13 HCP."),
        ("two-over-one", "2N P", "KJ2.T3.9842.9854", "Your 4 and partner's 20-21 make 24-25."),
        ("two-over-one", "1N P 2C P", "K84.T6.AKQ3.AT62", "You have 16 HCP."),
    ],
)
def test_nothing_is_added_for_shape_where_high_cards_decide(system, auction, cards, words):
    assert words in counting(position(system, auction), Hand.parse(cards))


def test_a_raise_is_counted_with_its_short_suits_even_if_it_limits_the_high_cards():
    assert counting(position("acol", "1S P"), Hand.parse("AT763.J7643.43.9")).startswith(
        "You have 9 points (5 HCP + 1 for the diamond doubleton + 3 for the club singleton)."
    )
