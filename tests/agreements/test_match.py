import pytest

from trainer.agreements.match import match, play
from trainer.bridge import Board, Deal
from trainer.judgement import solver
from trainer.language import SILENT, load_system
from trainer.support.errors import InputError
from trainer.support.progress import Cancelled

SUITS_APART = Deal.parse("N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")


def test_a_system_against_itself_scores_nothing_and_solves_nothing(monkeypatch):
    monkeypatch.setattr(solver, "tricks", None)
    natural = load_system("natural")
    result = match(natural, natural, 12, seed=1)
    assert (result.imps_per_board, result.standard_error, result.swings) == (0, 0, [])
    assert "alike" in result.verdict("a", "b")


def test_a_board_is_scored_for_the_first_system_at_both_tables(written):
    bold = written(
        'system "B"\nalways a\nstart a\ncontext a after any\n 7S "Grand" S 13\n P "Pass"'
    )
    played = play(bold, SILENT, Board(SUITS_APART))
    assert played.imps == 17  # 1510 at one table, and passed out at the other
    assert [rule.name for rule in played.parting] == ["Grand", "Pass"]
    assert play(SILENT, bold, Board(SUITS_APART)).imps == -17


def test_the_result_does_not_depend_on_the_number_of_processes(written):
    changed = written('system "Ours" extends natural\nchange open.1N  hcp 12-14')
    alone, shared = (match(changed, load_system("natural"), 32, seed=3, jobs=n) for n in (1, 2))
    assert alone == shared
    assert any(each.imps for each in alone.played)
    assert sum(swing.imps for swing in alone.swings) == 32 * alone.imps_per_board
    assert alone.standard_error > 0


def test_a_match_can_be_cancelled_and_needs_a_board():
    def stop(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        match(SILENT, SILENT, 5000, jobs=2, progress=stop)
    with pytest.raises(InputError, match="from 1 to"):
        match(SILENT, SILENT, 0)


def test_a_quick_match_solves_nothing_and_agrees_with_the_solver_on_a_cold_game(monkeypatch):
    board = Board.numbered(
        1, Deal.parse("N:AKQ32.AK2.432.32 J9.QJT9.QJT9.JT9 T654.43.AK5.A654 87.8765.876.KQ87")
    )
    bidders = load_system("two-over-one"), SILENT
    solved = play(*bidders, board).imps
    monkeypatch.setattr(solver, "tricks", None)
    assert solved >= 10
    assert play(*bidders, board, quick=True).imps == pytest.approx(solved, abs=1)
    assert match(*bidders, 6, seed=1, quick=True).imps_per_board > 0
