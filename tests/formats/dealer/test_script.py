import random
import re
import shutil
import subprocess
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from trainer.bridge import Deal, Seat, Vulnerability
from trainer.dealing.batches import to_batch
from trainer.dealing.orders import ImpossibleError, Order
from trainer.dealing.search import Search, deals, generator
from trainer.formats.dealer import parse_script, read_script
from trainer.formats.dealer.expressions import evaluate
from trainer.support.errors import InputError

DEALER = shutil.which("dealer") or shutil.which("dealer", path="/usr/games")
DEAL = Deal.parse("N:AKT98.Q.KJ982.Q2 QJ7.AK2.AQT.AKJT 65432..76543.987 .JT9876543..6543")


def value(text):
    """Of a script's condition, on `DEAL`. The sum with rnd keeps a 0 from being refused."""
    head, _, expression = text.rpartition(";")
    script = parse_script(f"{head} condition ({expression}) + rnd(1)")
    return int(evaluate(script.condition, to_batch([DEAL]), generator(1))[0])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7/2", 3),
        ("-7/2", -3),
        ("-7 % 2", -1),
        ("1 + 2 * 3", 7),
        ("10 - 3 - 2", 5),
        ("!0 + 1", 2),
        ("not 3 > 4", 0),
        ("3 > 2 > 1", 0),
        ("0 == 0 < 0", 1),
        ("2 and 3", 1),
        ("1 || 0 && 0", 1),
        ("1 ? 2 : 0 ? 3 : 4", 2),
        ("0 ? 3 : 1 ? 2 : 1", 2),
        ("1 or 0 ? 5 : 6", 5),
        ("x = 5; x-1", 4),
        ("notNT = 7 order = 2; notNT * order", 14),
        ("2 - -1", 3),
        ("hcp(north)", 15),
        ("hcps(east, clubs)", 8),
        ("spade(north) + hearts(west)", 14),
        ("losers(north)", 6),
        ("loser(south, hearts)", 0),
        ("losers(north, hearts)", 1),
        ("controls(east)", 8),
        ("aces(east) * 10 + tens(east)", 32),
        ("top5(north, spades)", 3),
        ("c13(east)", 32),
        ("pt6(north)", 5),
        ("hascard(south, 2S) + hascard(north, 2S)", 1),
        ("shape(north, any 5521)", 1),
        ("shape(north, 5xxx - any 1xxx)", 0),
        ("shape(north, 5xxx - any 1xxx + 51xx)", 1),
        ("shape(west, x9xx)", 1),
        ("imps(-420)", -9),
        ("imps(5000)", 24),
        ("score(vul, x3N, 10)", 630),
        ("score(nv, x4S, 7)", -150),
        ("pointcount 6 4 2 1; hcp(north)", 19),
        ("x = hcp(south) pointcount 0 0 0 0 0 1; x", 1),
        ("altcount 2 1 1 1; pt0(north)", 5),
        ("spades(west) ? 10 / spades(west) : 4", 4),
        ("HCP(North) AND 1", 1),
        ("hcp(north)>14and 1", 1),
        ("hcp(north) ≥ 15", 1),
    ],
)
def test_an_expression_has_the_value_that_dealer_gives_it(text, expected):
    assert value(text) == expected


FUNCTIONS = [
    *(f"{name}(north)" for name in ("cccc", "hcp", "losers", "controls", "c13", "pt0", "top4")),
    *(f"{name}(north, spades)" for name in ("quality", "hcp", "losers", "controls", "pt1", "top5")),
    *(f"quality(east, {suit})" for suit in ("hearts", "clubs")),
    "cccc(west)",
    "(hcp(north) - 2 * hcp(south)) / 3 % 4",
    "shape(south, any 54xx - 5xxx + any 4333 - x4xx + 6xx1)",
    "clubs(west) > diamonds(west) ? hcp(west, clubs) : not hascard(west, 8D)",
]


@pytest.mark.skipif(not DEALER, reason="needs the dealer program")
@pytest.mark.parametrize(
    "preamble",
    [
        "",
        "predeal north S8765432",
        "predeal north S65432 east H65432",
        "pointcount 5 4 3 2 1 0 0 1 altcount 3 2 0 1",
    ],
)
def test_the_hand_functions_agree_with_the_dealer_program(preamble):
    listed = ', " ", '.join(FUNCTIONS)
    text = f'{preamble}\nproduce 3000\naction printoneline, printes("=", {listed}, \\n)\n'
    run = subprocess.run([DEALER, "-v", "-s", "1"], input=text, text=True, capture_output=True)
    rows = re.findall(r"n (\S+) e (\S+) s (\S+) w (\S+)\s+=(.*)", run.stdout)
    assert len(rows) == 3000
    batch = to_batch(Deal.parse(" ".join(row[:4])) for row in rows)
    expected = np.array([row[4].split() for row in rows], int).T
    for function, theirs in zip(FUNCTIONS, expected, strict=True):
        ours = evaluate(parse_script(f"{preamble}\ncondition {function}").condition, batch)
        assert np.array_equal(ours, theirs), function


SCRIPT = """\
# A comment
generate 500 produce 7 /* another,
over two lines */ dealer west vulnerable NS
predeal south SAQ542, HKJ87 north C2 hearts(east) == 2
strong = hcp(north) >= 15   // and a third
unused = tricks(north, notrump)

strong
and hascard(west, 3D)
action printall, average "points" 100 * hcp(north), frequency "fit" (spades(north), 0, 13), printpbn
"""


def test_a_scripts_settings_cards_and_condition_all_hold():
    script = parse_script(SCRIPT, "lesson.dlr")
    assert (script.produce, script.dealer, script.vulnerability) == (7, Seat.WEST, Vulnerability.NS)
    for deal in deals(script.order, 30, seed=1):
        north, east, south, west = deal.hands
        assert set("AQ542") <= set(south.ranks(3))
        assert set("KJ87") <= set(south.ranks(2))
        assert (north.hcp >= 15, "2" in north.ranks(0), "3" in west.ranks(1)) == (True,) * 3
        assert east.lengths[2] == 2


def test_what_is_not_carried_out_is_named_in_a_warning():
    first, second = parse_script(SCRIPT, "lesson.dlr").warnings
    assert first.startswith("In lesson.dlr, line 6: 'tricks()'")
    assert second.endswith("Not carried out: printall, average, frequency.")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("hcp(north) > 30\nhcp(south) > 10", "line 2: This condition replaces"),
        ("not hcp(north) < 10", "'not' applies before the comparison"),
        ("# only a comment", "nothing in it"),
        ("altcount 2 1", "sets what pt0() counts"),
        ("action printside(NS), csvrpt(deal)", "printside, csvrpt"),
    ],
)
def test_a_likely_slip_gets_a_warning(text, warning):
    assert [warning in each for each in parse_script(text).warnings] == [True]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_saved_on_windows_reads_the_same(tmp_path, encoding):
    path = tmp_path / "leçon.dlr"
    path.write_bytes(("# Leçon\n" + SCRIPT).replace("\n", " \r\n").encode(encoding))
    assert deals(read_script(path).order, 3, seed=1) == deals(parse_script(SCRIPT).order, 3, seed=1)


def test_an_empty_script_deals_anything():
    assert len(deals(parse_script("").order, 3)) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1\ncondition tricks(north, hearts) > 11", r"line 2: 'tricks\(\)' is not a function"),
        ("x = opc(north)\n\nx < 6", r"line 1: 'opc\(\)' is not a function"),
        ("contols(north) > 3", "Did you mean 'controls'"),
        ("strong = 1\nstrnog and 1", "line 2: 'strnog' is not a variable.*'strong'"),
        ("x = 1\nx = 2", "line 2: 'x' is already defined"),
        ("hcp(north) = 12", "To compare, write =="),
        ("hcp(nort) > 1", "'nort' is not a seat"),
        ("hcp(north, trumps) > 1", "'trumps' is not a suit"),
        ("quality(north) > 1", r"should look like quality\(north, spades\)"),
        ("hascard(north, 1S)", "'1S' is not a card"),
        ("shape(north, 4433)", "'4433' has 14 cards"),
        ("shape(north, 5xx)", "four digits"),
        ("shape(north, any)", "shape is missing"),
        ("(hcp(north) > 3", "closing bracket is missing"),
        ("\n/* open", "line 2: The /. here is never closed"),
        ("hcp(north) / 0", "divides by zero"),
        ("predeal north SA\npredeal south SA", "line 2: North and South both need the ♠A"),
        ("predeal north SAKQJT98765432, HA", "14 cards"),
        ("vulnerable sometimes", "not a vulnerability"),
        ("produce many", "needs a whole number"),
        ("9" * 5000, "too large"),
        ("!" * 3000 + "1", "nested at most"),
        ("1 + " * 30_000, "at most 50,000 words"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_named_with_its_file_and_line(text, message):
    with pytest.raises(InputError, match=message) as caught:
        parse_script(text, "mine.dlr")
    assert str(caught.value).startswith("In mine.dlr, line ")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("hcp(north) >= 22 and hcp(south) >= 19", "at least 22 HCP and South at least 19"),
        ("hcp(north) > 37", r"'hcp\(north\) > 37' is never true"),
        (
            "hcp(north) > 20 and clubs(north) > 2 and hcp(north) < 9",
            "9' cannot be true together with 'hcp.north. > 20'",
        ),
        ("hcp(north) + hcp(south) > 25 and hcp(east) > 15", "share 40"),
        ("spades(north) + spades(south) + spades(west) > 13", "share 13"),
        ("hascard(north, 2S) and hascard(east, 2S)", "both need the ♠2"),
        ("predeal north SAKQ condition hcp(south, spades) > 1", "South cannot hold such a hand"),
        ("(hcp(north) > 30 or hcp(east) > 30) and hcp(south) > 10", "share 40"),
        ("0", "never true"),
    ],
)
def test_an_impossible_script_is_refused_with_the_reason(text, reason):
    with pytest.raises(ImpossibleError, match=reason):
        deals(parse_script(text).order, 1, seed=1)


@pytest.mark.parametrize(
    "text",
    [
        "hcp(north) >= 22 and hcp(south) >= 8 and shape(south, 65xx + 56xx)",
        "(hcp(north) > 27 and spades(south) > 8) or (hcp(east) > 27 and spades(west) > 8)",
        "hcp(north) + hcp(south) >= 39",
        "hcp(north) + hcp(south) >= 33 and spades(north) + spades(south) >= 12",
        "cccc(north) >= 3200 and quality(south, clubs) > 500",
        "hcp(north) + (spades(north) > 4 ? spades(north) - 4 : 0) >= 33",
        " and ".join(f"hascard(west, {rank}D)" for rank in "23456789"),
    ],
)
def test_a_rare_condition_is_aimed_at_and_not_waited_for(text):
    script = parse_script(text)
    search = Search(script.order, 1)
    assert evaluate(script.condition, to_batch(search.deals(10))).all()
    assert search.effort < 1_000_000
    assert search.estimate.probability < 1e-5


def random_condition(rng, seats, depth):
    def amount(depth):
        seat, suit = rng.choice(seats), rng.choice(["spades", "hearts", "clubs"])
        if depth and rng.random() < 0.6:
            left, right, test = (
                amount(depth - 1),
                amount(depth - 1),
                random_condition(rng, seats, 0),
            )
            forms = ["{} + {}", "{} - {}", "{} * 2", "({} - 5) / 2", "{} / 3", "{} % 3", "{} * {}"]
            return f"({rng.choice([*forms, test + ' ? {} : {}']).format(left, right)})"
        measures = ["hcp({0})", "{1}({0})", "hcp({0}, {1})", "losers({0})", "controls({0})"]
        measures += [
            "hascard({0}, 4H)",
            "quality({0}, {1}) / 50",
            "shape({0}, any 5xxx)",
            "cccc({0})",
        ]
        return rng.choice(measures).format(seat, suit)

    if depth <= 0:
        relation = rng.choice(["<", "<=", "==", "!=", ">", ">="])
        left = amount(1 + depth) if rng.random() < 0.7 else amount(0)
        return f"({left} {relation} {rng.choice([1100] if 'cccc' in left else [1, 3, 4, 9])})"
    parts = [random_condition(rng, seats, depth - 1) for _ in range(3)]
    return rng.choice(["({} and {})", "({} or {})", "not ({} or {})", "({} ? {} : {})"]).format(
        *parts
    )


@pytest.mark.parametrize("seed", range(40))
def test_splitting_by_seat_never_changes_which_deals_qualify(seed):
    rng, numbers = random.Random(seed), generator(seed)
    text = random_condition(rng, ["north", "south", "east"][: 1 + seed % 3], seed % 4 // 2 + 1)
    batch = Search(Order(), seed).sample(4000, 4000)
    truth = evaluate(parse_script(f"{text} + rnd(1)").condition, batch, numbers) != 0
    try:
        order = parse_script(text).order
        orders = [order, order.finer()] if order.finer else [order]
    except ImpossibleError:
        assert not truth.any(), text
    else:
        assert all(np.array_equal(each.holds(batch, numbers), truth) for each in orders), text


def test_variables_that_double_at_every_line_are_still_quick():
    lines = [f"v{n + 1} = (v{n} + v{n}) % 7 or v{n} > 1" for n in range(30)]
    script = parse_script("\n".join(["v0 = hcp(north) + clubs(south)", *lines, "v30"]))
    assert len(deals(script.order, 5, seed=1)) == 5


def test_rnd_draws_afresh_for_each_deal_and_each_use():
    odds = Search(parse_script("coin = rnd(2) coin and coin").order, 1).odds()
    assert odds.probability == pytest.approx(0.25, abs=0.02)


def test_damaged_scripts_raise_only_input_errors():
    rng, words = random.Random(1), re.findall(r"\w+|\s+|.", SCRIPT)
    junk = [
        "(",
        ")",
        ",",
        "-",
        "=",
        "shape",
        "any",
        "altcount",
        "?",
        "rnd(",
        "²",
        "٣",
        "\0",
        "0",
        "♠",
    ]
    accepted = 0
    for _ in range(300):
        damaged = list(words)
        for _ in range(rng.randint(1, 3)):
            damaged[rng.randrange(len(damaged))] = rng.choice([*junk, "", rng.choice(words)])
        with suppress(InputError):
            accepted += len(
                deals(replace(parse_script("".join(damaged)).order, patience=1), 1, seed=1)
            )
    assert 0 < accepted < 300


def test_the_corpus_is_read(shared):
    for path in sorted((shared / "corpus" / "dealer").iterdir()):
        if "tricks(" in path.read_text("utf-8"):
            with pytest.raises(InputError, match="tricks"):
                read_script(path)
        else:
            script = read_script(path)
            assert evaluate(script.condition, to_batch(deals(script.order, 20, seed=1))).all()


def test_a_sum_that_would_wrap_round_is_refused():
    with pytest.raises(InputError, match="can grow too large"):
        parse_script("hcp(north) * 1000000000000 * 1000000000000 > 5")


def test_a_script_from_a_word_processor_keeps_its_lines():
    assert parse_script("# ours\u2028produce\xa03\u200b\vtitle „Ours“").produce == 3
