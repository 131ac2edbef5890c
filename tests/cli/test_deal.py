import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.helpers import position
from trainer.bidding import bid_board
from trainer.bridge import Deal, Seat, Vulnerability
from trainer.cli import program
from trainer.formats.boards import read_boards


def run(*arguments):
    return CliRunner().invoke(program, ["deal", *map(str, arguments)], catch_exceptions=False)


def lines(*arguments):
    result = run("--json", *arguments)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_pbn_is_in_export_format_and_has_the_scripts_title(tmp_path):
    (tmp_path / "script").write_text(
        'title "Strong #1 @ café"\ndealer south\npredeal south SAKQJ', "utf-8"
    )
    written = run("--script", tmp_path / "script", "-n", 11).stdout_bytes.decode()
    assert written.count('[Event "Strong #1 @ café"]\r\n') == written.count('[Deal "S:AKQJ') == 11
    assert '[Board "11"]' in written
    assert "\n" not in written.replace("\r\n", "")


def test_pbn_and_json_hold_the_same_boards(tmp_path):
    options = (
        "--where",
        "hcp(north) >= 22",
        "-n",
        101,
        "--seed",
        1,
        "--dealer",
        "w",
        "--vul",
        "All",
    )
    answers = lines(*options)
    assert answers[0] == {"deal": answers[0]["deal"], "dealer": "W", "vul": "both"}
    deals = [Deal.parse(answer["deal"]) for answer in answers]
    assert [str(deal) for deal in deals] == [answer["deal"] for answer in answers]
    assert all(deal[Seat.NORTH].hcp >= 22 for deal in deals)
    text = run(*options).stdout
    assert all(f'[Board "{number}"]' in text for number in range(1, 102))
    (tmp_path / "boards.pbn").write_text(text, "utf-8")
    records = read_boards(tmp_path / "boards.pbn").records
    assert [record.hands for record in records] == [deal.hands for deal in deals]
    assert (records[0].auction.dealer, records[0].vulnerability) == (Seat.WEST, Vulnerability.BOTH)


def test_options_override_a_script_and_conditions_combine(tmp_path):
    script = tmp_path / "lesson.dlr"
    script.write_text(
        "produce 3 dealer south vulnerable ew hcp(north) > 14 action printew", "utf-8"
    )
    assert [(it["dealer"], it["vul"]) for it in lines("--script", script)] == [("S", "ew")] * 3
    answers = lines("--script", script, "-n", 5, "--dealer", "N", "--where", "clubs(east) == 6")
    assert [answer["dealer"] for answer in answers] == ["N"] * 5
    for deal in (Deal.parse(answer["deal"]) for answer in answers):
        assert (deal[Seat.NORTH].hcp > 14, deal[Seat.EAST].lengths[0]) == (True, 6)
    assert "printew" in run("--script", script).stderr


def test_an_auction_is_dealt_with_its_odds():
    options = ("--system", "natural", "--auction", "1nt-pass-2c", "--where", "hcp(south) > 15")
    for answer in lines(*options, "-n", 5):
        deal = Deal.parse(answer["deal"])
        assert str(bid_board(position("natural"), deal)[0].auction).startswith("1N P 2C")
        assert deal[Seat.SOUTH].hcp > 15
    assert run(*options, "-n", 1).stderr.startswith("Odds: ")


def test_odds_alone_say_whether_they_are_exact():
    assert run("--where", "shape(north, any 4333)", "--odds").stdout == "1 in 9.49 (exact)\n"
    (odds,) = lines("--system", "natural", "--auction", "1H 1S 2C", "--odds", "--seed", 1)
    assert not odds["exact"]
    assert odds["text"].startswith("about 1 in ")


@pytest.mark.parametrize(
    ("name", "options", "seat"),
    [
        ("nt.stayman", (), Seat.SOUTH),
        ("nt.stayman", ("--seat", "east"), Seat.EAST),
        ("nt.reply2H", ("--auction", "1N P 2C P"), Seat.NORTH),
    ],
)
def test_a_definition_comes_up_for_the_seat(name, options, seat):
    answers = lines("--system", "natural", "--definition", name, "-n", 4, "--seed", 1, *options)
    assert len(answers) == 4
    for answer in answers:
        end, choices = bid_board(position("natural"), Deal.parse(answer["deal"]))
        used = zip(end.steps, choices, strict=True)
        assert (seat, name) in [
            (step.seat, it.option.definition.id) for step, it in used if it.option
        ]


def test_near_misses_carry_their_reasons():
    options = ("--system", "natural", "--auction", "1H P", "--mode", "near-misses", "-n", 4)
    assert all(answer["note"].startswith("With the ") for answer in lines(*options))
    assert run(*options).stdout.count("{With the ") == 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--where", "hcp(north) >= 22 and hcp(south) >= 19"), "the pack has only 40"),
        (("--where", "hcp(north) >"), "In --where, line 1"),
        (("--script", "missing.dlr"), "Cannot read missing.dlr"),
        (("--system", "natural", "--auction", "1N 1C"), "not higher than 1N"),
        (("--system", "natural", "--auction", "1N", "--where", "hcp(north) < 9"), "asked of North"),
        (("--system", "natural", "--definition", "Flannery"), "no definition named 'Flannery'"),
        (("--mode", "spread"), "needs an --auction or a --definition"),
        (("-n", "-1"), "not in the range"),
    ],
)
def test_bad_input_gives_one_message_and_no_boards(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_condition_alone_loads_no_system():
    code = (
        "import sys; from trainer.cli import program;"
        "program(['deal', '--where', '1', '-n', '1'], standalone_mode=False);"
        "assert not {'trainer.language', 'PySide6', 'endplay'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
