import contextlib
import json
import random
import re

import pytest

from trainer.formats.boards import parse_boards, read_boards
from trainer.formats.lin import write_lin
from trainer.formats.markup import plain
from trainer.formats.pbn import write_pbn
from trainer.support.errors import InputError

CARDS = "AKQ2.K32.Q32.J32 JT9.AQJ.KJT.T987 876.T987.A98.AKQ 543.654.7654.654"
PBN = "".join(
    f'[Event "é"]\n[Board "{number}"]\n[Dealer "{seat}"]\n[Vulnerable "All"]\n'
    f'[Deal "{seat}:{CARDS}"]\n{{à voir}}\n[Auction "{seat}"]\n1NT =1= Pass 3NT Pass\nPass Pass\n'
    '[Note "1:15-17"]\n\n'
    for number, seat in enumerate("NES", 1)
)
LIN = write_lin(parse_boards(PBN).records)

SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "Latin-1": lambda text: text.encode("latin-1"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "lower case": lambda text: text.lower().encode(),
    "10 for ten": lambda text: re.sub(r"T(?=[9.C])", "10", text).encode(),
    "double spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "no empty lines": lambda text: text.replace("\n\n", "\n").encode(),
    "indented": lambda text: text.replace("\n", " \n\t").encode(),
    "curly quotes": lambda text: re.sub('"(.*)"', r"“\1”", text).encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode("cp1252"),
    "invisible spaces": lambda text: re.sub('(["|])', "\u200b\\1", text).encode(),
    "Unicode line ends": lambda text: text.replace("\n", "\u2028").encode(),
    "quoted in a reply": lambda text: re.sub("(?m)^", "> ", text).encode(),
    "wrapped by mail": lambda text: text.replace(" 876.", "\n876.").encode(),
    "spaced calls": lambda text: text.replace("3NT", "3 NT").encode(),
    "padded with NUL": lambda text: text.replace("\n", "\0\n").encode(),
    "a title above": lambda text: f"Tuesday's lesson; part [2]\n{text}".encode(),
    "statistics below": lambda text: f"{text}Generated 9 hands\nTime needed 0.1 sec\n".encode(),
}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("text", [PBN, LIN], ids=["pbn", "lin"])
def test_files_as_people_save_them_read_the_same(tmp_path, text, saved):
    path = tmp_path / "boards.txt"
    path.write_bytes(SAVED_AS[saved](text))
    reading = read_boards(path)
    assert reading.records == parse_boards(PBN).records
    assert (len(reading.records), reading.skipped, reading.warnings) == (3, [], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "has no boards"), ("Dear Sir", "has no boards"), ('\n[Deal "N:x"]', "line 2: The deal")],
)
def test_a_file_with_no_board_is_an_error(text, message):
    with pytest.raises(InputError, match=f"notes.pbn .*{message}"):
        parse_boards(text, "notes.pbn")


def test_limits_are_stated(tmp_path, monkeypatch):
    huge = tmp_path / "huge.pbn"
    with huge.open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(InputError, match="100 MB"):
        read_boards(huge)
    for bloated in (PBN + "{" + "x" * 2_000_001, LIN + "nt|x|" * 100_002):
        with pytest.raises(InputError, match=r"near line \d+ is too large"):
            parse_boards(bloated)
    monkeypatch.setattr("trainer.formats.records.BOARD_LIMIT", 2)
    with pytest.raises(InputError, match="too many boards"):
        parse_boards(PBN)


def test_a_short_file_cannot_stand_for_endless_text():
    auction = f'[Deal "N:{CARDS}"]\n[Auction "N"]\n1C '
    with pytest.raises(InputError, match="too long to be repeated"):
        parse_boards(f'{auction}{{{"x" * 6000}}}\n\n[Deal "#"]\n[Auction "#"]')
    reading = parse_boards(f'{auction}{"=1= " * 200}\n[Note "1:{"x" * 1000}"]')
    assert "Its notes come to more than" in reading.warnings[0].reason
    for text in (f'[North "{"x" * 999}"]\n{PBN}', LIN.replace("pn|,,", f"pn|,,{'x' * 999}")):
        assert parse_boards(text).records[0].players[0] == "x" * 200


def test_lin_may_have_suit_symbols_and_chat_that_looks_like_pbn():
    text = LIN.replace("mb|1N|", 'mb|1♠|nt|[Deal "N:?"]|')
    assert str(parse_boards(text).records[0].auction) == "1S P 3N P P P"


def test_suit_codes_become_symbols_and_words_are_left_alone():
    assert plain("5+!S, !hK, 3@Ds, \\CA") == "5+♠, ♥K, 3♦s, ♣A"
    assert plain("Wow!Such a@Home C:\\Data") == "Wow!Such a@Home C:\\Data"


@pytest.mark.parametrize("text", [PBN, LIN], ids=["pbn", "lin"])
def test_mangled_files_raise_nothing_but_input_errors(text):
    rng = random.Random(5)
    scraps = [*'[]{}"|,:;=\\#-^!*$ \n²٣\0', "md|", "ub|9|", "=1=", '"#"', "?lin=", "9" * 5000]
    survivors = 0
    for _ in range(600):
        mangled = text
        for _ in range(rng.randint(1, 8)):
            at = rng.randrange(len(mangled))
            mangled = mangled[:at] + rng.choice(scraps) + mangled[at + rng.randint(0, 4) :]
        with contextlib.suppress(InputError):
            survivors += bool(parse_boards(mangled).records)
    assert survivors > 400


def test_real_files_give_their_boards_and_keep_them_when_written_again(shared):
    expected = json.loads((shared / "corpus/expected.json").read_text("utf-8"))
    for name, facts in expected.items():
        reading = read_boards(shared / "corpus" / name)
        records = reading.records
        assert (len(records), str(records[0].board.deal)) == (facts["boards"], facts["first_deal"])
        reported = sum("without its auction" in fault.reason for fault in reading.warnings)
        assert sum(bool(record.auction.calls) for record in records) + reported == facts["auctions"]
        for write in (write_pbn, write_lin):
            again = parse_boards(write(records)).records
            assert [(r.hands, r.auction, r.vulnerability, r.notes, r.alerts) for r in again] == [
                (r.hands, r.auction, r.vulnerability, r.notes, r.alerts) for r in records
            ]
