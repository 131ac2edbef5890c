"""Hands on which plain arithmetic gives a call that no good player would make."""

import pytest

from tests.helpers import bid

SYSTEMS = {"2": "two-over-one", "S": "standard-american", "A": "acol"}

# Model-labelled. The systems, the auction, a hand, and every call that a good player could defend.
TABLE = """
# A minimum does not jump to game, or hang a partner who only competed.
2SA | 1D 1S 2H 2S                          | KT.974.KQJ9.KT32   | P 3H
2   | 1D 2C P 2H P                         | T3.AK2.J83.AQT96   | 3H
2   | P P 1N P 2H P 2S P P 3C 3S P         | K8652.KT42.64.65   | P
2   | 1H P 1N P 2H P                       | 4.96.AT8763.AT85   | P 3H
2   | P 1D 1S X P 3D P                     | 82.QJ942.72.KJ75   | P 3H
2   | P P P 1C 1S X 2C P 2S P P X P 3C 3S  | 83.A2.AJT9.AQ964   | P 4C
S   | 1N P 2N P                            | AKJ6.A75.J95.QT3   | P
A   | 1S P 2S P 3C P                       | A854.T3.J65.9865   | 3S
A   | 1S P 2S P 3C P                       | Q742.QJ5.Q82.963   | 3S
# Game values do not stop in a part-score.
2SA | 1C P 1H 2D P P                       | AKJ4.QJ7652.A6.3   | 2S 3D X
2SA | 1D 1H 2C P 2S P                      | K92.KJT43..AQT82   | 2N 3N
2SA | 1C 1S X P 2C P 2S P 3C P 3S P        | QJ4..K932.AQT852   | 3N
2SA | 1C 1S X P 2C P 2S P 3C P 3S P 4C P   | 863.AKQT.QJ75.KJ   | 4H 5C
2   | 1S X XX 2D 3C P 3S P                 | AQT54.T5.Q5.AKJ9   | 4S
2   | P P 1C 1D 2C P 2H P 3C P             | AQ.AQ43.85.AKJ73   | 3D 3S 4C 5C
# Shape counts.
2SA | 1S P 1N P                            | AQJ87643.3.A7.A5   | 4S
2SA | P P 1S X 3S P                        | AKJ864.QJ964.4.8   | 4S
SA  | 1S P 3S P                            | AK954.AT74.5.T52   | 4S
2SA | 1D 4H P P                            | A92..AJT73.AJT72   | X 4N 5C
2SA | 1D 1N                                | QJ87642.Q.43.KQ6   | 2S 3S 4S
2SA | 1N 2H                                | 864.6.J.AKJT8652   | 2N 3C 4C 5C
2SA | 1D 1S                                | 93.5.T84.AKJT732   | 2C 3C
2   | 1S 2D P P                            | AKJ542.AKQJT..73   | 3D 3H
2   | 1D P 1S P 1N P                       | A86532.KJ652..J8   | 2C 2H 3H 4S
# The right strain.
2SA | 2H 2S 3H                             | J764.A.AQ.AQT832   | 4H 4S 4N
2   | 2S P                                 | .KQJ974.A.AKQJ93   | 3C 3H
2   | 3C P                                 | AKJ5.QJ975.AKT7.   | P 3H
2   | 1C P 1S P 1N P 2D P 2H P             | AKT63.Q52.86.KT5   | 2N 3N
# What it takes to bid at all.
2   | 2D P                                 | 9852.KQJ52..AJ32   | P
2   | 1D                                   | 932.K.AT4.JT9653   | P
2   | 1D 1H                                | QJ7.JT.K93.QJ732   | 2C 2D
# An opening hand does not ask for key cards opposite what may be a minimum.
2   | 1C P 1D P 1H P                       | K97.A653.AK732.T   | 1S 2S 4C 4H
2   | P 1D P 1H 1S 2D 3S                   | A96.KT843.A2.KJ9   | X 3N 4D 5D
# Partner usually has more than the least that was promised.
2   | 1C 3D X P                            | A98.KQJ9.A97.AJT   | 4D 4H
2   | P 3H 4D                              | J984.AQ.J85.AK76   | 4H X
2   | 3H 4C P                              | KT43.Q7.AKT87.Q7   | 4D 5C
2   | 1S P 3C P 3D P 3N P 4C P 5C P        | AQ9875..AK983.KQ   | 6C
2   | 1D P 1H P 2C P                       | A654.AQ7632.5.75   | 2S 3H 4H
2   | 1S P 1N P 2H P 2S P 3H P             | 62.7.J7632.KQJ75   | 3S 3N 4S
2   | 1C 1S X P 2H P P                     | 983.T42.KT98.K87   | 2S
# Defend with their trumps, and do not rescue them from 3NT.
2SA | 1S P 1N 2H P 3H 4S P P               | J9876.T95.K.KT53   | X
2SA | 3S 3N                                | A72.QT652.3.AQJ9   | P X
2SA | 3D 3N                                | AKJ98.QJ63.4.KJ9   | P X
2   | 1D 2S X 4S X P                       | .J732.AKT982.J65   | 5D
2   | 1N                                   | 6.A974.4.AKJ8652   | 2C 3C
"""
LINES = [line.split("|") for line in TABLE.splitlines() if "|" in line]
ROWS = [(SYSTEMS[key], *map(str.strip, rest)) for keys, *rest in LINES for key in keys.strip()]


@pytest.mark.parametrize(("system", "auction", "hand", "defensible"), ROWS)
def test_the_call_is_one_that_a_good_player_could_make(system, auction, hand, defensible):
    assert bid(system, auction, hand) in defensible.split()
