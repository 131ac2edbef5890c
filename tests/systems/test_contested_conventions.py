"""The opening side's conventions in competition: their options, and their forms in each system."""

import pytest

from tests.helpers import bid

TWO_OVER_ONE, KAPLAN = "two-over-one", "kaplan-sheinwold"


@pytest.mark.parametrize(
    ("base", "setting", "auction", "hand", "usual", "changed"),
    [
        (TWO_OVER_ONE, "set negative-doubles through 2S", "1D 3C", "KJ84.AQ72.J95.64", "X", "P"),
        (TWO_OVER_ONE, "set negative-doubles through 4H", "1D 4H", "KQ84.2.Q95.QJ642", "P", "X"),
        (TWO_OVER_ONE, "off negative-doubles", "1D 1H", "KJ84.752.Q64.K93", "X", "1S"),
        (KAPLAN, "off negative-doubles", "1D 1H", "KJ84.752.Q64.K93", "X", "1S"),
        (KAPLAN, "set negative-doubles everywhere yes", "1S 2C", "84.KJ72.AJ52.J64", "P", "X"),
        (KAPLAN, "on jordan", "1S X", "KJ4.972.KJ52.864", "2N", "2S"),
        (KAPLAN, "on support-doubles", "1H P 1S X", "K74.AQJ73.A8.962", "2S", "XX"),
        (
            TWO_OVER_ONE,
            "set unusual-over-unusual lower-for-lower yes",
            "1S 2N",
            "KJ84.AK72.Q52.64",
            "3C",
            "3D",
        ),
    ],
)
def test_a_setting_changes_the_call(written, base, setting, auction, hand, usual, changed):
    ours = written(f'system "Ours" extends {base}\n{setting}\n')
    assert (bid(base, auction, hand), bid(ours, auction, hand)) == (usual, changed)


@pytest.mark.parametrize("base", [TWO_OVER_ONE, KAPLAN])
@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("1S 2H 2S 3H", "AKJ842.7.Q52.J64", "3S"),
        ("1S 2C 2S 3C", "AKJ84.AQ5.K64.72", "3H"),
        ("1S 2H 2S 3H X P", "Q93.864.J942.K53", "3S"),
        ("1S 2H 2S 3H X P", "Q93.86.KJ942.K53", "4S"),
        ("1H 1S 3C P", "Q73.KQJ74.A53.72", "3H"),
        ("1H 1S 3C P", "873.AQJ74.A5.K72", "4H"),
    ],
)
def test_game_is_judged_after_a_try_or_a_fit_jump(written, base, auction, hand, call):
    ours = written(f'system "Ours" extends {base}\non maximal-doubles fit-jumps\n')
    assert bid(ours, auction, hand) == call
