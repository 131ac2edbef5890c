import multiprocessing

import pytest

from trainer.bridge import Contract, Deal, Hand, Seat, Strain, Vulnerability
from trainer.judgement import solver
from trainer.judgement.double_dummy import DoubleDummy, SolverError
from trainer.support.errors import InputError

# Each player holds a whole suit, so every result can be worked out by hand.
ONE_SUIT_EACH = Deal.parse("N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")


def test_the_side_that_holds_the_trumps_takes_every_trick():
    table = solver.trick_table(ONE_SUIT_EACH)
    assert table.rows == ((0, 13, 0, 13, 0), (13, 0, 13, 0, 0)) * 2
    assert solver.many_tricks(
        [(ONE_SUIT_EACH, Seat.WEST, Strain.HEARTS), (ONE_SUIT_EACH, Seat.WEST, Strain.SPADES)]
    ) == [13, 0]
    assert table.score(Contract(4, Strain.HEARTS, 0, Seat.EAST), Vulnerability.EW) == -710
    assert table.score(None, Vulnerability.BOTH) == 0


@pytest.mark.parametrize(
    ("vulnerability", "score", "contract"),
    [("none", 300, "5DX"), ("ns", 300, "5DX"), ("ew", 420, "4S"), ("both", 500, "5DX")],
)
def test_par_takes_a_sacrifice_only_when_it_is_cheap(vulnerability, score, contract):
    table = solver.TrickTable(((4, 4, 6, 10, 5), (6, 9, 6, 3, 5)) * 2)
    found = solver.par(table, Seat.NORTH, Vulnerability.parse(vulnerability))
    assert found.score == score
    assert {str(each).split()[0] for each in found.contracts} == {contract}


def test_par_is_a_pass_out_when_nothing_makes():
    table = solver.TrickTable(((6,) * 5,) * 4)
    assert solver.par(table, Seat.EAST, Vulnerability.NONE) == solver.Par(0, ())


@pytest.mark.parametrize("west", [Hand((0, 0, 0, 0)), ONE_SUIT_EACH[Seat.NORTH]])
def test_a_bad_deal_is_refused_before_the_solver_sees_it(west, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError):
        solver.trick_table(Deal((*ONE_SUIT_EACH.hands[:3], west)))
    assert not list(tmp_path.iterdir())


def test_the_worker_survives_a_crash_and_remembers_its_tables():
    others = set(multiprocessing.active_children())

    def workers():
        return set(multiprocessing.active_children()) - others

    with DoubleDummy() as worker:
        table = worker.trick_table(ONE_SUIT_EACH)
        (crashed,) = workers()
        crashed.terminate()
        assert worker.par(table, Seat.NORTH, Vulnerability.NS).score == 2210
        assert len(workers() - {crashed}) == 1
        with pytest.raises(InputError, match="two hands"):
            worker.many_tricks([(Deal(ONE_SUIT_EACH.hands[:1] * 4), Seat.NORTH, Strain.CLUBS)])
    assert not workers()
    assert worker.trick_table(ONE_SUIT_EACH) == table
    with pytest.raises(SolverError):
        worker.many_tricks([(ONE_SUIT_EACH, Seat.NORTH, Strain.CLUBS)])
