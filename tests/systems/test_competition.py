"""The contested calls of two over one: its source's lines, and the common rules beneath them."""

import pytest

from tests.helpers import bid, position, shown
from trainer.bidding import choose
from trainer.bridge import Hand

SYSTEM = "two-over-one"

# The source's line, the auction, a hand and its call.
SOURCE = """
L292  | 1H            | Q84.J73.K952.864   | P
L1167 | 1H 1S         | 84.KJ7.AQ952.Q64   | 2S
L1169 | 1H 1S         | 843.7.KJ952.AJ64   | X
L1169 | 1C 1S         | 843.KJ72.A952.64   | X
L1173 | 1S 2C         | K84.QJ72.K952.64   | 2S
L1175 | 1S 2C         | K843.QJ72.952.64   | 3S
L1177 | 1H 2C         | 8.KJ742.Q952.J64   | 4H
L1179 | 1S 2S         | K84.972.KJ52.J64   | 3S
L1183 | 1S 2C         | 84.AQJ72.K952.Q4   | 2H
L1183 | 1D 1H         | KQ842.72.952.Q64   | 1S
L1187 | 1N X          | 84.972.952.J8642   | XX
L1189 | 1N 2C         | KQ84.A972.952.64   | X
L1197 | 1S 2D P P     | AKJ842.K7.952.AJ   | 2S
L1199 | 1S 2D P P     | AKJ84.K7.KJ2.K64   | 2N
L1201 | 1S 2H P P     | AKJ84.7.AQJ52.K4   | 3D
L1203 | 1S 2D P P     | AKJ84.AK7.52.AJ4   | 3D
L1205 | 1S 2D P P     | AKQ842.AK7.5.QJ4   | 3S
L1207 | 1S 2D P P     | AKJ84.K7.AQ2.K64   | 3N
L1211 | 1N X XX P     | AK84.K7.AJ2.J642   | 2C
L1215 | 1N 2C X P     | AK84.K7.AJ2.J642   | 2S
L1215 | 1N 2C X P     | AK8.K7.AJ42.J642   | 2D
L1223 | 1N 2H 2N P    | AK84.K7.AJ2.J642   | 3C
L1231 | 1H            | KQ84.7.AJ52.Q642   | X
L1235 | 1C            | KQ842.AJ752.52.4   | 2C
L1237 | 1H            | KQ842.5.52.AQJ74   | 2H
L1241 | 1D            | KQJ84.K72.52.864   | 1S
L1243 | 1C            | 84.KQJ972.52.864   | 2H
L1245 | 1D            | 8.KQJ9742.52.864   | 3H
L1249 | 1N            | KQJ4.AK2.A52.864   | X
L1251 | 1N            | 84.A72.KQJ952.J4   | 2C
L1253 | 1N            | KQ842.AJ752.52.4   | 2D
L1255 | 1N            | 84.KQ72.AQ952.64   | 2H
L1257 | 1N            | KQ72.84.64.AQ952   | 2S
L1259 | 1N            | 8.42.KQ952.AJ864   | 2N
L1263 | 1N            | AKQJ84.K72.52.64   | 3S
L1267 | 1N            | 8.KQJ9742.52.864   | 4H
L1271 | 1S            | AQ4.K72.KJ52.K64   | 1N
L1273 | 1S            | 8.42.KQJ52.AQ864   | 2N
L1273 | 1C            | 8.KQJ52.AQ864.42   | 2N
L1275 | 1S            | AKQ.AK2.AQ52.KJ4   | 3N
L1281 | 1C 1S X       | 84.AKJ2.AQ52.K64   | XX
L1285 | 1D 1S P       | K84.AJ72.952.K64   | 2D
L1285 | 1D P P 1S P   | K84.AJ72.952.AQ4   | 2D
L1289 | 1D 1S P       | K84.AJ72.952.864   | 2S
L1289 | 1D P P 1S P   | K84.AJ72.952.K64   | 2S
L1293 | 1N X P        | 843.9752.J52.864   | P
L1295 | 1N 2C P       | 84.97.J52.KQ8642   | P
L1297 | 1N 2S P       | 84.K972.J52.Q864   | P
L1299 | 1N 2C P       | 843.K97.J52.Q864   | 2D
L1301 | 1N 2C P       | KQJ843.97.J52.64   | 2S
L1303 | 1N 2C P       | KQ4.KJ7.AJ52.864   | 2N
L1305 | 1N 2D P       | Q8432.97.J52.K64   | 2S
L1307 | 1N 2H P       | KQJ843.9.J52.864   | 2S
L1307 | 1N 2S P       | 9.J52.KQJ843.864   | 3D
L1311 | 1N 2H P       | K4.KJ72.A952.864   | 3H
L1315 | 1N 2S P       | 4.K9752.J52.Q864   | 2N
L1317 | 1N 2N P       | K843.9752.J5.Q86   | 3C
L1319 | 1N 2N P       | KQJ843.K752.J5.6   | 3S
L1321 | 1N 2N P       | AQ43.AQJ2.K5.J86   | 3N
L1325 | 1C 1H P       | KQJ84.72.K52.864   | 1S
L1327 | 1C 1H P       | AKJ84.72.AK2.864   | 2S
L1331 | 1D 1S P       | 84.KJ72.AQ5.Q864   | 2N
L1333 | 1D 1S P       | 84.KQJ2.AQ5.KJ64   | 3N
"""

STANDARD_PRACTICE = """
strong hand doubles first    | 1D                | AKJ842.AK.A52.64   | X
and then bids its suit       | 1D X P 1H P       | AKJ842.AK.A52.64   | 1S
nothing, but must answer     | 1D X P            | 8432.972.952.864   | 1S
invitation to the doubler    | 1D X P            | KQ84.A72.952.J64   | 2S
cue bid with a game hand     | 1D X P            | KQ84.AQ72.952.K4   | 2D
penalty pass                 | 1D X P            | 84.A7.KQJT92.864   | P
responsive double            | 1D X 2D           | KJ84.KJ72.95.864   | X
support double               | 1D P 1H 1S        | 84.KQ7.AKJ52.864   | X
reopening double             | 1H 2D P P         | KJ8.AQ742.5.K864   | X
opener finds the major       | 1C 1S X P         | 84.KQ72.A52.KJ64   | 2H
Jordan                       | 1S X              | KJ84.A72.K952.64   | 2N
redouble                     | 1S X              | 84.AJ72.KJ52.Q64   | XX
double of a 1NT overcall     | 1S 1N             | 84.AJ72.KJ52.Q64   | X
balancing notrump            | 1H P P            | K84.AJ7.KJ52.864   | 1N
double of a weak two         | 2H                | KQ84.7.AJ52.KJ64   | X
Lebensohl after the double   | 2S X P            | 843.97.J9752.864   | 2N
notrump over a pre-empt      | 3H                | KQ4.AQ7.AJ52.Q64   | 3N
Lebensohl to sign off        | 1N 2S 2N P 3C P   | 84.97.KJ9752.Q64   | 3D
nine trumps, three level     | 1H 1S 2H 2S       | 84.AQJ742.K52.Q4   | 3H
eight trumps, let them play  | 1H 1S 2H 2S       | 843.AQJ74.K52.Q4   | P
doubling their sacrifice     | 1H 1S 2S 4S       | K43.AQJ74.A52.Q4   | X
the minor after Michaels     | 1H 2H P 2N P      | KQ842.5.52.AQJ74   | 3C
"""


def rows(table):
    return [tuple(map(str.strip, line.split("|"))) for line in table.strip().splitlines()]


@pytest.mark.parametrize(("line", "auction", "hand", "call"), rows(SOURCE))
def test_each_line_of_the_source_makes_its_call(line, auction, hand, call):
    choice = choose(position(SYSTEM, auction), Hand.parse(hand))
    definition = choice.option.definition
    assert (choice.call.text, definition.ref, definition.added) == (call, line, False)


@pytest.mark.parametrize(("_why", "auction", "hand", "call"), rows(STANDARD_PRACTICE))
def test_standard_practice_fills_the_gaps(_why, auction, hand, call):
    assert bid(SYSTEM, auction, hand) == call


@pytest.mark.parametrize(
    ("auction", "least"),
    [
        ("1C 1D X", {"S": 4, "H": 4}),
        ("1H 1S X", {"D": 4, "C": 4}),
        ("1H 1S 2C", {"C": 5}),
        ("1H 1S 2S", {"H": 3}),
        ("1H 1S 3H", {"H": 4, "hcp": 6}),
        ("1S 2S", {"H": 5}),
        ("1H 2N", {"D": 5, "C": 5}),
        ("1N 2D", {"S": 5, "H": 5}),
        ("1D 1S P 2D", {"S": 3}),
    ],
)
def test_a_call_shows_what_the_source_says(auction, least):
    bounds = shown(SYSTEM, auction)
    assert {key: bounds[key][0] for key in least} == least


def test_a_sacrifice_depends_on_the_vulnerability():
    auction, hand = "1S 2H 4S", "8.KJ742.Q952.864"
    assert bid(SYSTEM, auction, hand, vul="ns") == "5H"
    assert bid(SYSTEM, auction, hand, vul="ew") == "P"


@pytest.mark.parametrize(
    ("setting", "auction", "hand", "usual", "changed"),
    [
        ("off michaels", "1C", "KQ842.AJ752.52.4", "2C", "1S"),
        ("off unusual-notrump", "1S", "8.42.KQJ52.AQ864", "2N", "2D"),
        ("off cappelletti", "1N", "84.A72.KQJ952.J4", "2C", "2D"),
        ("off weak-jump-overcalls", "1C", "84.KQJ972.52.864", "2H", "P"),
        ("off negative-doubles", "1C 1S", "843.KJ72.A952.64", "X", "P"),
        ("off responsive-doubles", "1D X 2D", "KJ84.KJ72.95.864", "X", "2S"),
        ("off support-doubles", "1D P 1H 1S", "864.KQ7.AKJ52.84", "X", "P"),
        ("off jordan", "1S X", "KJ84.A72.K952.64", "2N", "XX"),
        ("off lebensohl", "2S X P", "843.97.J9752.864", "2N", "3D"),
        ("off unusual-over-unusual", "1S 2N", "KJ84.AK72.Q52.64", "3C", "X"),
        ("on sandwich-notrump", "1C P 1H", "KQ842.5.QJ952.64", "1S", "1N"),
        ("on sound-late-doubles", "P 1H", "KQ84.7.AJ52.Q642", "X", "P"),
        ("on cross-outs", "1H 1S", "9843.72.KQ52.Q64", "P", "1N"),
    ],
)
def test_a_switch_changes_the_call(written, setting, auction, hand, usual, changed):
    ours = written(f'system "Ours" extends {SYSTEM}\n{setting}\n')
    assert (bid(SYSTEM, auction, hand), bid(ours, auction, hand)) == (usual, changed)


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("1D 2C X P", "AQT5.AK4.K982.42", "3S"),
        ("1D 2C X P", "AQT5.AK4.K982.Q2", "3C"),
        ("1D 2C X P 3S P", "K9762.J87.T3.KJ3", "4S"),
        ("P 1D 1S X P 2H P", "A86.J764.63.AQ83", "3H"),
        ("P 1D 1S X P 2H P", "A86.KJ64.63.AQ83", "4H"),
    ],
)
def test_strength_and_a_major_suit_fit_are_shown_after_a_negative_double(auction, hand, call):
    assert bid(SYSTEM, auction, hand) == call


@pytest.mark.parametrize(
    ("auction", "hand", "call"),
    [
        ("1D 1H 2H P 3D P", "72.Q94.AKT6.AQT7", "3N"),  # the cue bid was unlimited
        ("2H P P X P 2N P 3C P", "KQ4.K987.J94.K92", "3N"),
        ("1H 3D", "AK3.J5.32.KQJ873", "4C"),
        ("1D 4C", "AKJ9.J86.Q85.Q95", "X"),
        ("1C P 1H 2S P P", "82.AQJ7.53.AKJ73", "X"),
    ],
)
def test_game_values_are_not_passed_out_in_competition(auction, hand, call):
    assert bid(SYSTEM, auction, hand) == call


def test_partners_game_is_not_rescued_into_a_five_card_suit():
    assert bid(SYSTEM, "4H X", "AQJ98.AT.86.KQ63") in ("P", "XX")
