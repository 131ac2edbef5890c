import pytest

from trainer.agreements.diff.diff import diff
from trainer.agreements.diff.differences import Side
from trainer.agreements.survey.scope import Scope
from trainer.bidding import Position, choose
from trainer.bridge import Strain
from trainer.language import load_system

SMALL = """
system "Small"
start openings
otherwise rest
switch stayman on
measure flat = 4-3-3-3 or 4-4-3-2

context openings
  if opening-seat 0
    2N "Strong"  hcp 20-21, flat
    1N "Notrump"  hcp 15-17, flat
       if stayman
         2C "Stayman"  hcp 8+, S 4 or H 4  artificial, forcing
            2H "Hearts"  H 4
            2D "No hearts"
       3S "Spades"  hcp 10+, S 6+
       3N "Game"  hcp 10+

context rest  after any
  P "Pass"
"""


def differences(first, second, budget=120):
    """They come only with hands on which the robots really make those calls."""
    found = diff(first, second, Scope(budget=budget)).differences
    for case in (case for each in found for case in (*each.cases, each.consequence) if case):
        for system, call in zip((first, second), case.calls, strict=True):
            start = Position.start(system, None, case.auction.dealer, case.vulnerability)
            assert choose(start.following(case.auction.calls), case.hand).call is call
    return found


def line_of(difference):
    return difference.file.read_text("utf-8").split("\n")[difference.line - 1].strip()


def test_a_changed_range_is_one_difference_led_by_the_hands_that_move(written):
    changed = written('system "Ours" extends natural\nchange open.1N  hcp 14-16')
    (found,) = differences(load_system("natural"), changed, budget=400)
    assert [(case.side, case.hand.hcp) for case in found.cases] == [
        (Side.SECOND, 14),
        (Side.FIRST, 17),
    ]
    assert line_of(found) == "change open.1N  hcp 14-16"
    assert "15-17" in found.cases[0].meanings[0]
    assert "14-16" in found.cases[0].meanings[1]
    assert found.consequence is not None


def test_the_frequency_is_that_of_the_hands(written):
    # 4-3-3-3 and 4-4-3-2 with 14 points are 1.8% of hands, and four players get the chance.
    (found,) = differences(written(SMALL), written(SMALL.replace("15-17", "14-17")), budget=800)
    assert found.frequency == pytest.approx(4 * 0.018, rel=0.15)


def test_a_system_does_not_differ_from_itself_or_its_copy(written):
    natural = load_system("natural")
    assert differences(natural, natural) == ()
    assert differences(natural, written('system "Same" extends natural')) == ()


def test_other_words_for_the_same_agreements_are_no_difference(written):
    reworded = SMALL.replace('"Notrump"  hcp 15-17', '"One notrump"  hcp >= 15, hcp < 18')
    assert differences(written(SMALL), written(reworded)) == ()


def test_a_call_that_becomes_forcing_is_read_differently(written):
    (found,) = differences(written(SMALL), written(SMALL.replace("S 6+", "S 6+  forcing")))
    assert "meaning" in {case.kind for case in found.cases}
    assert "forcing" in found.cases[0].meanings[1]


def test_a_switch_is_one_difference(written):
    (found,) = differences(written(SMALL), written(SMALL + "off stayman"))
    assert line_of(found) == "off stayman"
    assert found.conventions == (written(SMALL).switches["stayman"].title,)


def test_a_changed_measure_is_one_difference(written):
    other = written(SMALL.replace("4-4-3-2", "4-4-3-2 or 5-3-3-2"))
    (found,) = differences(written(SMALL), other)
    assert line_of(found).startswith("measure flat")
    assert max(found.cases[0].hand.lengths) == 5


def test_a_change_of_order_is_found(written):
    lines = '3S "Spades"  hcp 10+, S 6+', '3N "Game"  hcp 10+'
    swapped = SMALL.replace("\n       ".join(lines), "\n       ".join(lines[::-1]))
    (found,) = differences(written(SMALL), written(swapped))
    assert [call.text for call in found.cases[0].calls] == ["3S", "3N"]


def test_a_change_too_rare_for_any_sample_is_found(written):
    text = 'system "A" extends natural\nchange open.3N\n  6C "Long"  C {}+  after 4S'
    (found,) = differences(written(text.format(9)), written(text.format(10)))
    (case,) = found.cases
    assert str(case.auction).endswith("3N 4S")
    assert case.hand.lengths[Strain.CLUBS] == 9
    assert 0 < case.frequency < 1e-6


def test_a_removal_is_put_down_to_its_line(written):
    less = written('system "Less" extends natural\nremove jump.3')
    (found,) = differences(load_system("natural"), less)
    assert line_of(found) == "remove jump.3"


def test_words_only_definitions_are_compared_by_their_words(written):
    text = SMALL.replace('3N "Game"', '4C "{}"  text-only\n       3N "Game"')
    (found,) = diff(*(written(text.format(name)) for name in ("Gerber", "Clubs"))).differences
    assert found.cases[0].kind == "meaning"
