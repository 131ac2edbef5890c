import random

import pytest

from trainer.bridge import Board, Deal
from trainer.formats.boards import parse_boards, read_boards
from trainer.formats.machines import MACHINES, machine_file
from trainer.support.errors import InputError

SUITS = Deal.parse("N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")
NUMBERS = "".join(f"{card:02}" for card in range(1, 40)).encode()
DEALS = [Deal.shuffled(random.Random(seed)) for seed in range(18)]


@pytest.fixture
def read(tmp_path):
    def reading(data):
        (tmp_path / "boards").write_bytes(data)
        return read_boards(tmp_path / "boards")

    return reading


def test_the_layouts_are_those_that_the_machines_take():
    assert machine_file(".bri", [SUITS]) == NUMBERS + b" " * 32 + b"\0" * 18
    ranks = b"AKQJT98765432"
    hands = b"\6%b\3\4\5\6\3%b\4\5\6\3\4%b\5\6\3\4\5%b" % ((ranks,) * 4)
    assert machine_file(".dup", [SUITS] * 2, 9) == (NUMBERS + hands + b"YN9  0 10 ") * 2
    lines = machine_file(".dlm", [SUITS.turned(1)], 2, "Café\n♠").decode().split("\r\n")
    assert lines[:6] == [
        *("[Document]", "Headline=Cafe S", "Status=Show"),
        *("Duplicates=0", "From board=2", "To board=2"),
    ]
    assert lines[9:14] == [
        *("Checksum=1", "Duplicates 01=0", "Board 01=aaaaaabffffffkkkkkklpppppp015"),
        *("Duplicates 02=0", "Board 02=ffffffgkkkkkkppppppmaaaaaa008"),
    ]
    assert len(lines) == 10 + 2 * 99 + 1


@pytest.mark.parametrize(("suffix", "first"), [(".bri", 1), (".dup", 90), (".dlm", 7)])
def test_boards_read_back_with_the_conditions_of_their_numbers(read, suffix, first):
    reading = read(machine_file(suffix, DEALS, first))
    assert [(int(each.label), each.board) for each in reading.records] == [
        (number, Board.numbered(number, deal)) for number, deal in enumerate(DEALS, first)
    ]
    assert reading.skipped == reading.warnings == []


@pytest.mark.parametrize(("suffix", "size"), [(".bri", 128), (".dup", 156)])
def test_a_file_that_an_editor_has_cut_into_lines_reads_the_same(read, suffix, size):
    data = machine_file(suffix, DEALS)
    lines = [data[at : at + size].rstrip(b" \0") for at in range(0, len(data), size)]
    assert [each.board.deal for each in read(b"\r\n".join(lines) + b"\x1a").records] == DEALS


def test_a_blind_dup_file_is_read_and_one_that_is_cut_short_says_so(read):
    data = machine_file(".dup", DEALS)
    reading = read(data[:78] + b" " * 68 + data[146 : 156 * 3])
    assert [each.board.deal for each in reading.records] == DEALS[:3]
    assert "ends at board 18, but ends at 3" in str(*reading.warnings)


@pytest.mark.parametrize(
    ("damage", "reason"), [(b"0101", "Card 01 is dealt twice"), (b"53", "'53' is not a card")]
)
def test_a_damaged_board_is_named_and_the_rest_keep_their_numbers(read, damage, reason):
    reading = read(damage + machine_file(".bri", DEALS[:3])[len(damage) :])
    assert [each.label for each in reading.records] == ["2", "3"]
    assert f"Board 1: {reason}" in str(*reading.skipped)


def test_dlm_checksums_and_stray_lines_are_reported():
    text = machine_file(".dlm", DEALS[:3]).decode().replace("\r", "")
    one, two = (line[9:] for line in text.split("\n") if line[:8] in ("Board 01", "Board 02"))
    reading = parse_boards(text.replace(two, one).replace("Checksum=3", "Checksum=4\nColour=red"))
    assert "Board 2: Its cards do not match their checksum" in str(*reading.skipped)
    assert [each.line for each in reading.warnings] == [11, 10]
    with pytest.raises(InputError, match="encrypted"):
        parse_boards(text.replace("key=0", "key=77"))


@pytest.mark.parametrize("suffix", MACHINES)
def test_random_damage_is_refused_or_reported_and_never_crashes(read, suffix):
    rng, deals = random.Random(suffix), DEALS[:3]
    whole = machine_file(suffix, deals)
    for _ in range(120):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(450)
            noise = rng.choice(
                [rng.randbytes(2), b"", b"\n", b"=", b"7", b"9" * 5000, "²".encode()]
            )
            data[at : at + rng.choice([0, 1, 1, 40])] = noise
        try:
            reading = read(bytes(data))
        except InputError:
            continue
        if not (reading.skipped or reading.warnings):
            found = [each.board.deal for each in reading.records]
            # BRI has no second copy and no checksum: a card can be changed for one of West's.
            assert len(found) == len(deals) if suffix == ".bri" else found == deals


@pytest.mark.parametrize("suffix", MACHINES)
def test_more_boards_than_a_format_holds_are_refused(suffix):
    with pytest.raises(InputError, match="run to 1,007"):
        machine_file(suffix, DEALS, 990)
