"""What three systems hold to be agreements, and what they leave to judgement (model-labelled)."""

import pytest

from tests.helpers import position, uncontested
from trainer.bridge import Call, Hand
from trainer.coach.marker import grade
from trainer.coach.marks import Mark

WRONG, CLOSE, ALSO = Mark.WRONG, Mark.CLOSE, Mark.ALSO

KAPLAN_SHEINWOLD = [
    ("1NT two points over", "", "AQ3.KJ4.KQ52.J83", "1N", WRONG),
    ("the minor before a longer major", "", "AQ953.K4.KJ52.83", "1D", WRONG),
    ("no Stayman with both majors", "1N", "AQ53.KJ42.K52.83", "3N", WRONG),
    ("a transfer that is not played", "1N", "53.KJ9642.52.832", "2D", WRONG),
    ("game two points light", "1N", "A53.K42.K952.J83", "3N", WRONG),
    ("a major denied to Stayman", "1N 2C", "AQ53.K42.K52.J83", "2D", WRONG),
    ("a false answer to Blackwood", "1S 3S 4N", "KQ32.A765.32.J86", "5H", WRONG),
    ("a false count of controls", "2C", "A53.K42.9752.863", "2S", WRONG),
    ("a passed reverse", "1C 1S 2H", "KJ53.842.J752.86", "P", WRONG),
    ("no limit raise with four trumps", "1S", "KJ53.A42.Q752.86", "1N", WRONG),
    ("a reverse in the weaker fragment", "1C 1S", "T75.J5.AK.AQJT64", "2H", WRONG),
    ("1NT on a good 11", "", "AT3.KT4.AT52.983", "1N", CLOSE),
    ("accepting on the boundary", "1N 2N", "AT3.KJT.AT952.98", "3N", CLOSE),
    ("a pre-empt with a side king", "", "QJT9872.K2.43.52", "3S", CLOSE),
    ("no weak two", "", "AQT832.Q2.J43.52", "P", CLOSE),
    ("a raise to game on four trumps", "1S", "KJ53.4.QT752.862", "4S", CLOSE),
]
NATURAL = [
    ("1NT two points light", "", "AQ3.KJ4.Q752.J83", "1N", WRONG),
    ("a suit in place of 1NT", "", "AQ3.KJ4.KQ52.J83", "1D", WRONG),
    ("the shorter suit opened", "", "AQ953.K4.KJ52.83", "1D", WRONG),
    ("a pre-empt that is not played", "", "KQJ9872.32.43.52", "3S", WRONG),
    ("no Stayman with both majors", "1N", "AQ53.KJ42.752.83", "3N", WRONG),
    ("a forgotten transfer", "1N", "53.KJ9642.52.832", "2H", WRONG),
    ("a transfer passed", "1N 2D", "AQ3.K4.KQ752.Q83", "P", WRONG),
    ("a major denied to Stayman", "1N 2C", "AQ53.K42.KQ2.Q83", "2D", WRONG),
    ("a passed new suit", "1D 1S", "A53.K4.KQ752.983", "P", WRONG),
    ("a raise to three on 7", "1S", "KJ53.842.K752.86", "3S", WRONG),
    ("a takeout double passed", "1H X", "432.5432.5432.32", "P", WRONG),
    ("1NT on a good 14", "", "AT3.KT4.AQJT5.98", "1N", CLOSE),
    ("1NT on 5-4-2-2", "", "AQ.K4.KJ752.QJ83", "1N", CLOSE),
    ("no Stayman on 4-3-3-3", "1N", "Q953.KJ4.K52.Q83", "3N", CLOSE),
    ("a raise before a new suit", "1H", "Q953.KJ42.Q52.83", "2H", CLOSE),
    ("a strong four before a poor five", "1C", "AKJ3.42.86532.83", "1S", CLOSE),
    ("the major of two four-card suits", "1C", "A832.J83.AK63.QT", "1S", ALSO),
]
SPADES_5332 = "1C 1H 1S 3D"
MOSCITO = [
    ("a natural 1S", "", "AQ953.K4.KJ52.83", "1S", WRONG),
    ("a limited opening on 18", "", "AQ953.AK4.KQ5.83", "1D", WRONG),
    ("the strong club passed", "1C", "953.842.8752.863", "P", WRONG),
    ("a negative with game values", "1C", "AQ953.K42.K52.83", "1D", WRONG),
    ("the wrong positive", "1C", "AQ953.K42.K52.83", "1S", WRONG),
    ("a relay passed", "1C 1H 1S", "AK432.432.432.K2", "P", WRONG),
    ("a false shape", "1C 1H 1S", "AK432.432.432.K2", "3H", WRONG),
    ("a false count of relay points", f"{SPADES_5332} 3H", "AK432.432.432.K2", "3N", WRONG),
    ("a forgotten transfer", "1N", "53.KJ9642.52.832", "2H", WRONG),
    ("no Stayman with both majors", "1N", "AQ53.KJ42.KQ2.83", "3N", WRONG),
    ("a hopeless grand slam", SPADES_5332, "QJ2.KQJ2.KQJ2.A2", "7S", WRONG),
    ("no pre-empt on a ragged suit", "", "32.J987532.K3.52", "P", CLOSE),
    ("one more relay", SPADES_5332, "QJ2.KQJ2.KQJ2.A2", "3H", CLOSE),
    ("Jacoby in place of Texas", "1N", "A8.KJ9765.A4.J52", "2D", CLOSE),
    ("no weak two on five cards", "", "QJ832.J92.743.52", "P", CLOSE),
    ("accepting on the boundary", "1N 2N", "AT3.KJT.AT952.98", "P", CLOSE),
]
SYSTEMS = {"kaplan-sheinwold": KAPLAN_SHEINWOLD, "natural": NATURAL, "moscito": MOSCITO}


@pytest.mark.parametrize(
    ("system", "calls", "hand", "call", "mark"),
    [
        pytest.param(system, *case, id=f"{system}: {title}")
        for system, cases in SYSTEMS.items()
        for title, *case in cases
    ],
)
def test_agreements_bind_and_judgement_has_room(system, calls, hand, call, mark):
    auction = f"{calls} P" if calls.endswith("X") else uncontested(calls)
    graded = grade(position(system, auction), Hand.parse(hand), Call.parse(call))
    assert graded.mark is mark, graded.reason
