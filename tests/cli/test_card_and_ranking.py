import json

import pytest

from trainer.cli.notes import notes_command
from trainer.cli.review import review_command
from trainer.support.errors import InputError

BOARD = """[Board "{}"]
[Dealer "N"]
[Deal "N:AK2.Q432.K2.KJ32 QJT.AKJ.AQJ.AQT9 9876.T98.T98.876 543.765.76543.54"]
[Auction "N"]
{}

"""


def run(command, *words):
    command.main(list(map(str, words)), standalone_mode=False)


def test_the_cards_choices_are_kept_only_when_asked(written, tmp_path):
    system = written('system "Ours"\nstart a\ncontext a\n  1N "Ours" hcp 15-17').name
    card = (system, tmp_path / "card.html", "--card")
    run(notes_command, *card, "--names", "Ann, Bob", "--carding", "Discards = Revolving", "--keep")
    run(notes_command, *card, "--names", "Cy, Di")
    run(notes_command, *card)
    page = card[1].read_text("utf-8")
    assert ("Ann, Bob" in page, "Revolving" in page, "Cy, Di" in page) == (True, True, False)
    with pytest.raises(InputError, match="Did you mean 'discards'"):
        run(notes_command, *card, "--carding", "discard=Low")
    with pytest.raises(InputError, match="need --card"):
        run(notes_command, *card[:2], "--names", "Ann")


def test_review_adds_the_ranking_after_its_released_keys(tmp_path, capsys):
    path = tmp_path / "evening.pbn"
    path.write_text(BOARD.format(1, "1C P P P") + BOARD.format(2, "1N P 3N P P P"), "utf-8")
    run(review_command, path, "--system", "natural", "--pair", "NS", "--json")
    answer = json.loads(capsys.readouterr().out)
    assert list(answer) == ["boards", "skipped", "ranking", "agreements"]
    assert [each["board"] for each in answer["boards"]] == ["1", "2"]
    assert [(each["board"], each["index"]) for each in answer["ranking"]] == [("2", 2), ("1", 0)]
    assert answer["ranking"][0]["loss"] == answer["boards"][1]["departures"][0]["cost"]["imps"]
    assert answer["agreements"][1]["id"] == "open.1N"
