from dataclasses import replace
from pathlib import Path

import pytest

from tests.partners.homes import STAYMAN, Home, bid
from trainer.bidding import Position, bid_board
from trainer.bridge import Auction, Board, Deal, Seat
from trainer.partners.boards import any_boards, drill_for_both
from trainer.partners.finding import known_matches, matches_waiting
from trainer.partners.match import Match
from trainer.partners.review import by_agreement, review_board
from trainer.partners.scores import score_of
from trainer.partners.systems import (
    how_it_differs,
    is_outdated,
    system_to_adopt,
    system_to_change,
    system_to_drill,
)
from trainer.partners.terms import Terms
from trainer.support.errors import InputError


def test_a_forgotten_stayman_is_found_and_priced_alike_for_both(pair):
    ann, bob = pair
    bid("1N 3N", bob, ann)
    with pytest.raises(InputError, match="still being bid"):
        review_board(ann.look().sheet, 1)
    bid("P", bob, ann)
    hers, his = (review_board(home.look().sheet, 1) for home in pair)
    assert hers.score == his.score
    assert (hers.score.ours.contract, hers.score.book.contract) == ("3NT by North", "4♠ by North")
    assert hers.score.best.average >= hers.score.book.average > hers.score.ours.average
    [found] = hers.departures
    assert (found.step.index, str(found.hand)) == (2, "KJ43.AQ74.Q5.872")
    assert found.entitled.startswith(found.step.options[0].name)
    assert [each.call.text for each in found.agreements] == ["2C", "3N"]


@pytest.mark.parametrize(
    ("calls", "least", "most"), [("1N P 2C P 2S P 4S", 0, 0), ("1N", -9, -4), ("1N P 7N", -20, -10)]
)
def test_imps_are_counted_against_the_book(pair, calls, least, most):
    terms = pair[0].look().sheet.terms
    score = score_of(terms, 1, Auction.parse(f"{calls} AP"))
    assert least <= score.imps <= most
    assert score.best.contract.startswith("4♠")


def test_the_best_contract_is_not_one_that_the_opponents_would_outbid(written):
    """North has ten tricks in hearts, and no defence to 4♠."""
    deal = Deal.parse("N:2.AKQJT98.KQJT.2 AKQJT98.4.A2.987 543.765.987.6543 76.32.6543.AKQJT")
    system = written('start a\ncontext a  after any\n  4S "Spades"  S 7+\n  P "Pass"').name

    def best(opponents, calls):
        terms = Terms.new("Ann", [Board(deal)], system, opponents)
        return score_of(terms, 1, Auction.parse(calls)).best.contract

    assert best("silent", "P P 7N AP").startswith("4♥ by")
    assert best(system, "P 4S 7N AP").startswith("5♥ doubled by")


def test_a_drill_comes_to_both_partners_and_is_listed_for_the_other(pair):
    ann, bob = pair
    bid("P P", bob, ann)
    sheet = ann.look().sheet
    wanted = review_board(sheet, 1).departures[0].to_drill[:1]
    drill = drill_for_both(sheet, sheet.terms.systems()[0], wanted, by_mail=False)
    Match.start(ann.folder, drill)
    askers = []
    for board in drill.boards:
        start = Position.start(*drill.systems(), board.dealer, board.vulnerability)
        end, choices = bid_board(start, board.deal)
        used = [
            n for n, it in enumerate(choices) if it.option and it.option.definition.id in wanted
        ]
        askers.append(end.auction.seat_of(used[0]))
    assert sorted(askers) == [Seat.NORTH] * 4 + [Seat.SOUTH] * 4
    ann.deliver(bob)
    bob.enter()
    assert [(it.match.id, it.match.name) for it in known_matches()] == [
        (drill.id, "Bob"),
        (sheet.terms.id, "Bob"),
    ]


def test_matches_wait_for_whoever_is_to_call_until_they_are_put_away(pair):
    ann, bob = pair
    ann.enter()
    assert matches_waiting() == []
    bob.call("1N")
    bob.deliver(ann)
    ann.enter()
    [waiting] = matches_waiting()
    assert (waiting.sheet.partner, waiting.sheet.turns) == ("Bob", [1])
    waiting.match.put_away()
    assert known_matches() == []


def test_a_change_goes_to_ones_own_system_and_never_to_the_matchs(tmp_path, written):
    own = written('system "Ours" extends natural')
    terms = Home(tmp_path, "Ann").start(system=own.name).sheet.terms
    assert system_to_change(terms, own.name) == own.name
    copy = Path(system_to_change(terms, "acol"))
    copy.write_text('system "Changed" extends natural')
    assert terms.systems()[0].title == "Ours"
    shipped = Terms.new("Ann", terms.boards, "natural")
    assert system_to_change(shipped, own.name) == own.name
    assert system_to_change(shipped, "acol") == "natural"


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("change open.1N  hcp 14-16", "Ours"),
        ("set notrump 12-14", "Ours"),
        ("on ogust", "Two over one"),
        ("remove open.1N", "Two over one"),
    ],
)
def test_an_agreement_that_has_been_changed_is_drilled_as_it_now_is(written, line, title):
    own = written(f'system "Ours" extends two-over-one\n{line}')
    terms = Terms.new("Ann", any_boards(1, 1), "two-over-one")
    assert system_to_drill(terms, own.name, ["open.1N"]).title == title


def test_partners_version_of_the_system_can_be_adopted_and_overwrites_nothing(written):
    own = written('system "Ours" extends natural')
    terms = Terms.new("Ann", any_boards(1, 1), own.name)
    assert how_it_differs(terms, own.name) == ""
    assert how_it_differs(terms, "acol").endswith("another system.")
    first = system_to_adopt(terms)
    assert how_it_differs(terms, first) == ""
    Path(first).write_text(changed := 'system "Ours" extends natural\nchange open.1N hcp 12-14')
    assert how_it_differs(terms, first).endswith("has changed since this match began.")
    assert how_it_differs(terms, system_to_adopt(terms)) == ""
    assert Path(first).read_text() == changed


def test_only_a_later_matchs_version_is_newer_than_the_one_practised(written):
    versions = (written(f'system "Ours" extends natural\n# version {n}') for n in (1, 2))
    old, new = (
        replace(Terms.new("Ann", [STAYMAN], own.name), started=f"2020-01-0{day}T12:00:00+00:00")
        for day, own in enumerate(versions, 1)
    )
    assert not is_outdated(new, system_to_adopt(old))
    assert how_it_differs(new, system_to_adopt(old)).endswith("another version of our system.")
    assert is_outdated(old, system_to_adopt(new))
    assert not is_outdated(replace(old, started="one day"), system_to_adopt(new))


def test_a_matchs_departures_are_grouped_by_agreement_with_the_dearest_first(tmp_path):
    ann, bob = Home(tmp_path, "Ann"), Home(tmp_path, "Bob")
    ann.start([STAYMAN] * 3)
    ann.deliver(bob)
    for number, calls in enumerate(("1N 3N P", "1N 2C 2S P", "1N 3N P"), 1):
        bid(calls, bob, ann, number)
    sheet = ann.look().sheet
    missed_game, forgotten = by_agreement(sheet, [review_board(sheet, n) for n in (1, 2, 3)])
    assert [(it.board, it.departure.index) for it in missed_game.members] == [("2", 6)]
    assert (forgotten.name, [it.board for it in forgotten.members]) == ("Stayman", ["1", "3"])


def test_any_boards_give_the_pair_half_the_points():
    assert min(it.deal[Seat.NORTH].hcp + it.deal[Seat.SOUTH].hcp for it in any_boards(40, 1)) >= 20
