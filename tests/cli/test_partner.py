import json
import re

import pytest
from click.testing import CliRunner

from tests.partners.homes import STAYMAN
from trainer.bridge import Hand
from trainer.cli import program
from trainer.partners.match import Match
from trainer.partners.terms import Terms


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Gives a command's JSON or, if it fails as bad input does, its message."""
    monkeypatch.chdir(tmp_path)

    def invoke(line, *more, text=None, as_json=True):
        words = [*line.split(), *more, *["--json"] * as_json]
        result = CliRunner().invoke(program, words, text, catch_exceptions=False)
        assert result.exit_code in (0, 2)
        if result.exit_code:
            return result.stderr
        return json.loads(result.stdout) if as_json else result.stdout

    return invoke


def test_two_players_bid_a_match_by_the_book(run):
    answer = run("partner start m --name Ann -n 2 --seed 3 --system natural")
    assert (len(answer["turns"]) + answer["waiting"], answer["finished"]) == (2, [])
    while len(answer["finished"]) < 2:
        for name in ("Bob", "Ann"):
            answer = run(f"partner status m --name {name}")
            for turn in answer["turns"]:
                call = run("bid --batch -", text=json.dumps(turn))["call"]
                answer = run(f"partner call m --name {name} --board {turn['board']} --call {call}")
    assert answer["finished"] == run("partner status m --name bob")["finished"]
    for number, board in enumerate(answer["finished"], 1):
        table = f"--dealer {board['dealer']} --vul {board['vul']} --system natural --brief"
        assert board["auction"] == run(f"auction {table} --deal", board["deal"])["auction"]
        assert (board["board"], board["imps"]) == (number, 0)
    run("partner comment m --name Bob --board 2 --at 1 --text Well?")
    assert run("partner review m --name Ann")[1]["comments"] == [
        {"at": 1, "name": "Bob", "text": "Well?"}
    ]
    assert "Bob, on call 1: Well?" in run("partner review m --name Ann", as_json=False)


def test_a_review_ends_with_the_cost_of_each_agreement(run, tmp_path):
    Match.start(tmp_path / "m", Terms.new("Ann", [STAYMAN], "two-over-one", "silent"))
    for name, call in (("Bob", "1N"), ("Ann", "3N"), ("Bob", "P")):
        run(f"partner call m --name {name} --board 1 --call {call}")
    last = run("partner review m --name Ann", as_json=False).splitlines()[-1]
    assert re.fullmatch(r"  Stayman: 1 departure, \d\.\d IMPs", last)


def test_the_conditions_of_deal_apply(run):
    answer = run("partner start a --name Ann -n 4 --dealer S --where hcp(south)>=18")
    assert [Hand.parse(it["hand"]).hcp >= 18 for it in answer["turns"]] == [True] * 4
    assert [it["vul"] for it in answer["turns"]] == ["none", "ns", "ew", "both"]
    run("partner start b --name Ann -n 2 --system natural --auction 1N")
    for turn in run("partner status b --name Bob")["turns"]:
        assert run("bid --batch -", text=json.dumps(turn))["call"] == "1N"


def test_by_mail(run):
    run("partner start hers --name Ann -n 1 --system natural --opponents silent")
    run("partner send hers 1.match --name Ann")
    assert run("partner receive his 1.match --name Bob")["turns"][0]["board"] == 1
    run("partner call his --name Bob --board 1 --call 1C")
    run("partner send his 2.match --name Bob")
    assert run("partner receive hers 2.match --name Ann")["turns"][0]["auction"] == "1C P"
    assert sorted((it["name"], it["turns"]) for it in run("partner list")) == [
        ("Ann", 1),
        ("Bob", 0),
    ]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("start m --name Cy", "already holds a match"),
        ("status m --name Cy", "taken, by Ann and Bob"),
        ("status . --name Ann", "There is no match in"),
        ("status nowhere --name Ann", "Cannot read the folder"),
        ("status m --name Ann --match zz", "There is no match 'zz'"),
        ("call m --name Ann --board 1 --call P", "It is Bob's turn"),
        ("call m --name Bob --board 2 --call P", "There is no board 2"),
        ("call m --name Bob --board 1 --call X", "is not allowed"),
        ("comment m --name Bob --board 1 --at 1 --text Hm", "comments come afterwards"),
    ],
)
def test_a_slip_is_refused_and_changes_nothing(run, line, complaint):
    run("partner start m --name Ann -n 1 --system natural")
    before = run("partner status m --name Bob")
    assert complaint in run(f"partner {line}")
    assert run("partner status m --name Bob") == before
