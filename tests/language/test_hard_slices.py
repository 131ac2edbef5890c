"""The pieces of harder systems that the language must be able to say briefly."""

import pytest

from tests.helpers import bid, position, shown, uncontested

REUSE = """
    start openings
    measure stopper(x) "a stopper in {x}" = has(x, A) or (has(x, K), x 2+) or (has(x, Q), x 3+)
    context openings
      1D "Opening"  hcp 12-21, D 4+
        1M "Response"  M 4+
          2C "Strong rebid"  hcp 17+, C 4+  forcing
            2M "Five cards"  M 5+  forcing  then b17(M)
            2D "Neutral"     forcing  then b16(M)

    context b16(M)  ref "B-16"
      3M "Four trumps and a singleton"  M 4, OM 0-1  forcing
      2M "Three trumps"      M 3, hcp 18-19, not stopper(OM)
      3C "Five-five"         C 5+, D 5+
      2N "Notrump"           hcp 17-18, stopper(OM)
      cheapest OM "No stopper"  not stopper(OM)  artificial, forcing game

    context b17(M)  ref "B-17"
      jump OM "Fit and shortage"  M 3+, OM 0-1  artificial, forcing game, agrees M
      4M "Three trumps, strong"   M 3, hcp 19+
      3M "Three trumps"           M 3
      use b16(M)
"""


@pytest.mark.parametrize(
    ("calls", "hand", "call", "ref"),
    [
        ("1D 1S 2C 2D", "KQ32.2.AKJ2.AQ32", "3S", "B-16"),
        ("1D 1S 2C 2D", "KQ3.32.AKJ2.AQ32", "2S", "B-16"),
        ("1D 1S 2C 2S", "KQ3.32.AKJ2.AJ32", "3S", "B-17"),
        ("1D 1S 2C 2S", "KQ3.2.AKJ32.AJ32", "4H", "B-17"),
        ("1D 1H 2C 2H", "2.KQ3.AKJ32.AJ32", "3S", "B-17"),
        ("1D 1S 2C 2S", "K3.2.AKJ32.AQJ32", "3C", "B-16"),
        ("1D 1S 2C 2S", "K3.32.AKJ32.AQJ2", "3H", "B-16"),
    ],
)
def test_a_context_is_reused_with_overrides(written, calls, hand, call, ref):
    system = written(REUSE)
    assert bid(system, uncontested(calls), hand) == call
    (option,) = position(system, uncontested(calls) + " " + call).steps[-1].options
    assert option.definition.ref == ref


KEY_CARDS = """
    start openings
    always conventions
    measure keycards(x) "key cards" = aces + kings(x)
    context openings
      1M "Opening"  hcp 12+, M 5+
        3M "Raise"  M 4+  agrees M
    context conventions
      4N "Key-card ask"  hcp 18+  when known(trump), not we.ever(ask)  artificial, ask, forcing
        after P X 5C-5S
          steps using [X, XX, P]
            if rho.call is not P
              use answers
          use answers
    context answers  artificial
      next "0 or 3"  keycards(trump) 0 or keycards(trump) 3
      next "1 or 4"  keycards(trump) 1 or keycards(trump) 4
      next "2 without the queen"  not has(trump, Q)
      next "2 with the queen"
"""


@pytest.mark.parametrize(
    ("interference", "hand", "call"),
    [
        ("P", "Q432.KQ32.K2.Q32", "5C"),
        ("P", "K432.KQ32.K2.432", "5D"),
        ("P", "K432.A432.K2.432", "5H"),
        ("P", "KQ32.A432.32.432", "5S"),
        ("5D", "Q432.KQ32.K2.Q32", "X"),
        ("5D", "K432.KQ32.K2.432", "P"),
        ("5D", "KQ32.A432.32.432", "5S"),
    ],
)
def test_key_cards_are_answered_by_steps(written, interference, hand, call):
    assert bid(written(KEY_CARDS), f"1S P 3S P 4N {interference}", hand) == call


RELAY = """
    start openings
    measure rp(x) "relay points" =
      3 * aces(x) + 2 * kings(x) + queens(x) - (x 1 and cards(x, KQ) 1)
    show rp
    context openings
      1C "Strong"  hcp 15+  artificial, forcing
        2D "Clubs"  C 5+, second-longest 0-3, rp 5+  artificial, forcing game
           via asking  then one-suit(C, S, H, D)
    context asking(context answers)
      steps skip [3N]
        next "Relay"  artificial, relay, forcing  then answers

    context one-suit(x, high, middle, low)  artificial, via asking
      2S "High shortage"    high < middle, high < low  then pattern(x)
      2N "Middle shortage"  middle < high, middle < low  then pattern(x)
      if true
        use pattern(x)
    context pattern(x)  artificial, via asking, then strength
      3D "5332"  5-3-3-2
      3H "6331"  6-3-3-1
      3S "7321, maximum"  7-3-2-1, rp 7+
      3N "7321, minimum"  7-3-2-1
      4C "7330"  7-3-3-0  zoom strength upto 4S
      4N "Eight cards"  x 8+

    context strength  artificial, forcing, via asking
      for n from my.rp to my.max.rp
        next "{n} relay points"  rp = n  when n < my.max.rp  then scan(long-first)
      next "{my.max.rp} relay points"  rp = my.max.rp  zoom scan(long-first)
    define long-first = sorted(y in [H, S, C, D]: my.y)
    context scan(suits left)  artificial, via asking
      if size(left) 1+
        next "No honour in {first(left)}"  top(first(left), 3) 0  then scan(rest(left))
        next "An honour in {first(left)}"  zoom scan(rest(left))
"""


@pytest.mark.parametrize(
    ("calls", "hand", "call"),
    [
        ("1C 2D 2H", "2.K32.Q32.AK5432", "2S"),
        ("1C 2D 2H 2S 2N", "2.K32.Q32.AK5432", "3H"),
        ("1C 2D 2H 2S 2N 3H 3S", "2.K32.Q32.AK5432", "4H"),
        ("1C 2D 2H 3S 4C", "K32.32.K.AK65432", "4H"),
        # The last of a closed range runs on into the scan: clubs pass, hearts stop.
        ("1C 2D 2H 3N 4C", "Q32.32.2.AK65432", "4S"),
        # 4C runs on into strength, and the ceiling takes all that is left.
        ("1C 2D 2H", "432.432..AK65432", "4C"),
        ("1C 2D 2H", "K32.432..AK65432", "4H"),
        ("1C 2D 2H", "AK2.A32..AK65432", "4S"),
        ("1C 2D 2H", "32.32.2.AK765432", "4N"),
    ],
)
def test_a_one_suiter_is_relayed_through_strength_with_zoom(written, calls, hand, call):
    assert bid(written(RELAY), uncontested(calls), hand) == call


def test_a_relay_discloses_the_exact_shape_and_strength(written):
    ranges = shown(written(RELAY), uncontested("1C 2D 2H 2S 2N 3H 3S") + " 4H")
    assert [ranges[key] for key in ("S", "H", "D", "C", "rp")] == [(n, n) for n in (1, 3, 3, 6, 8)]
