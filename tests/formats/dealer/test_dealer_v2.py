"""DealerV2's additions, and scripts that could be misread."""

import numpy as np
import pytest

from trainer.bridge import Seat, Strain
from trainer.bridge.cards import parse_holding
from trainer.dealing.search import Search, deals
from trainer.formats.dealer import parse_script
from trainer.formats.dealer.expressions import evaluate
from trainer.formats.dealer.measures import half_losers
from trainer.support.errors import InputError


@pytest.fixture(scope="module")
def batch():
    return np.concatenate(list(Search(parse_script("1").order, 1).batches(3000)), axis=2)


@pytest.mark.parametrize(
    ("losers", "holdings"),
    [
        (0, "- A AK AKQ AKQJ2"),
        (0.5, "K AQ AKJ AQJ AQJT3"),
        (1, "Q J T 2 A2 AJ AT K2 KQ KJ KT AK2 AKT AQ2 AQT KQ2 KQT KQJ KQJT9"),
        (1.5, "AJT KJT AJT32"),
        (2, "32 T2 J2 JT Q2 QT QJ A32 AT2 AJ2 K32 KT2 KJ2 QJ2 QJT"),
        (2.5, "Q32 QT2 QT932"),
        (3, "432 T32 J32 JT2 JT987"),
    ],
)
def test_ltc_counts_half_losers(losers, holdings):
    assert {half_losers()[parse_holding(each)] / 2 for each in holdings.split()} == {losers}


@pytest.mark.parametrize(
    ("script", "same"),
    [
        ("hcp(north) >= 11.5", "hcp(north) >= 12"),
        ("hcp(north) < 11.", "hcp(north) <= 10"),
        ("least = 10.25\nleast < hcp(north)", "hcp(north) >= 11"),
        ("hcp(north) + .5 * spades(north) >= 13", "2 * hcp(north) + spades(north) >= 26"),
        ("hcp(north) * 1.5 * 1.5 > 27", "hcp(north) > 12"),
        ("hcp(north) * 2.5 >= 50", "hcp(north) >= 20"),
        ("hcp(north) / 2.0 >= 5.5", "hcp(north) >= 11"),
        ("hcp(north) - 0.5 > -0.5 + 10", "hcp(north) > 10"),
        (
            "(spades(north) > 4 ? 10.5 : 13) < hcp(north)",
            "hcp(north) > (spades(north) > 4 ? 10 : 13)",
        ),
        ("cccc(north) >= 12.55", "cccc(north) >= 1255"),
        ("cccc(north) + cccc(south) >= 24.0", "cccc(north) + cccc(south) >= 2400"),
        ("quality(north, spades) > 2.5", "quality(north, spades) > 250"),
        ("hcp(north) * 100 >= 11.5", "hcp(north) >= 12"),
        ("ltc(north) <= 650", "ltc(north) <= 6.5"),
        ("ltc(north) < 7", "ltc(north) <= 6.5"),
        ("ltc(north) / 100 == 6", "ltc(north) == 6 or ltc(north) == 6.5"),
        ("2400 - ltc(north) - ltc(south) >= 1000", "ltc(north) + ltc(south) <= 14"),
        ("ltc(north, clubs) == 0", "losers(north, clubs) == 0"),
        (
            "pointcount 4.5 3 1.5 .75 .25\nhcp(north) >= 12.5",
            "pointcount 18 12 6 3 1\nhcp(north) >= 50",
        ),
        (
            "pointcount 450 300\nhcp(north) > 7.5",
            "controls(north) + aces(north) + kings(north) > 5",
        ),
        ("altcount 0 1.5\npt0(north) == 3", "aces(north) == 2"),
    ],
)
def test_decimals(batch, script, same):
    one, other = (evaluate(parse_script(each).condition, batch) for each in (script, same))
    assert 0 < other.sum() < len(other)
    assert np.array_equal(one, other)


def test_decimals_are_dealt_for_with_exact_odds():
    odds = [Search(parse_script(f"hcp(north) >= {n}").order, 1).odds() for n in ("11.5", "12")]
    assert odds[0] == odds[1]
    assert Search(parse_script("ltc(north) <= 6.5").order, 1).odds().exact


@pytest.mark.parametrize(
    ("script", "feature", "instead"),
    [
        ("shape{north, 5M(332)}", "shape{...}", "shape(north, any 5332 - xx5x - xxx5)"),
        ("opc(north) >= 15", "Optimal Point Count", "cccc(north)"),
        ("opc(north, spades) >= 15.5", "'opc()'", "hcp(north)"),
        ("dds(north, notrump) >= 9", "double dummy", "hcp(north) + hcp(south)"),
        ("par(NS) > 400", "'par()'", "hcp(north) + hcp(south)"),
        ("usereval(1, NS, 0) > 25", "'usereval()'", "pointcount"),
        ("hcp($1) > 12", "script variables", "the value"),
    ],
)
def test_another_feature_is_named_with_what_to_write_instead(script, feature, instead):
    with pytest.raises(InputError) as refusal:
        parse_script(script)
    assert feature in str(refusal.value)
    assert instead in str(refusal.value)


@pytest.mark.parametrize(
    ("script", "warning"),
    [
        ("opener west", "'opener' is only for opc()"),
        ('action bktfreq "L" (ltc(north), 0, 12.0, .5), export(NS)', "bktfreq, export"),
        ("action evalcontract(NS, x4H, nv), printside(NS)", "evalcontract, printside"),
        ("produce 5 produce 6", "the first value counts"),
        ("12 <= hcp(north) <= 14", "join two tests by 'and'"),
    ],
)
def test_what_has_no_effect_is_a_warning(script, warning):
    [only] = parse_script(script).warnings
    assert warning in only


@pytest.mark.parametrize("name", ["h4", "s", "d2", "ca", "H4"])
@pytest.mark.parametrize("rest", ["", " and hcp(east) > 3"])
def test_a_variable_after_a_predeal_is_not_a_card(name, rest):
    script = parse_script(f"{name} = hearts(south) >= 4\npredeal north SAK, h4\n{name}{rest}")
    for deal in deals(script.order, 30, seed=1):
        assert deal[Seat.SOUTH].lengths[Strain.HEARTS] >= 4
        assert "4" in deal[Seat.NORTH].ranks(Strain.HEARTS)
