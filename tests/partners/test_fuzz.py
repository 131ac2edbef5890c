"""Whatever is done to a file, a player gets a clear error or a match that can be bid and shown."""

import json
import random
from collections import Counter

from tests.partners.homes import STAYMAN, Home, bid
from trainer.bridge import PASS
from trainer.partners.finding import known_matches
from trainer.partners.match import Match
from trainer.partners.sheets import read_sheet
from trainer.partners.terms import digest
from trainer.support.errors import InputError

ROUNDS = 150
ODD = (
    *(None, True, -1, 0, 2, 10**30, 1.5, float("nan"), [], {}, [[]], [{}], {"files": []}),
    *("", " ", "\0", "\ud800", "../x", "x" * 3000, "{0}", "<b>", "E", "S", "both", "Ann", "silent"),
    *("P", "AP", "X", "1N P", "7N X XX P", "P P P P P", "N:- - - -", "N:AKQJT98765432... - - -"),
)


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def altered(rng, text):
    """With the right checksum, so that it is read to the end."""
    content = json.loads(text)
    del content["checksum"]
    for _ in range(rng.choice([1, 1, 2])):
        holder, key = rng.choice(list(places(content)))
        if rng.random() < 0.1:
            del holder[key]
        else:
            holder[key] = json.loads(json.dumps(rng.choice(ODD)))
    return json.dumps(content | {"checksum": digest(content)}).encode()


def garbled(rng, text):
    data, at = text.encode(), rng.randrange(len(text))
    return data[:at] + rng.randbytes(rng.randrange(4)) + data[at + rng.randrange(9) :]


def test_no_file_crashes_a_reader_or_changes_a_call(tmp_path, written):
    ann, bob = Home(tmp_path, "Ann"), Home(tmp_path, "Bob")
    ann.start([STAYMAN] * 2, written('system "Ours"\nstart a\ncontext a\n  P "Pass"').name)
    ann.deliver(bob)
    bid("1N 3N P", bob, ann)
    bob.match.comment(1, 2, "Stayman?")
    text, rng, outcomes = bob.file.read_text(), random.Random(1), Counter()
    ours, letter = ann.match, ann.folder / "letter.match"
    for number in range(ROUNDS):
        letter.write_bytes(rng.choice([altered, altered, altered, garbled])(rng, text))
        ann.enter()
        assert str(ours.refresh().sheet.auction(1)) == "1N P 3N P P P"
        assert ours in [each.match for each in known_matches()]
        Home(tmp_path, "Newcomer").enter()
        try:
            sheet = read_sheet(letter)
            match = Match(tmp_path / str(number), "Ann", sheet.terms.id)
            sheet = match.receive(sheet).sheet
            for board in sheet.turns:
                sheet = match.call(board, PASS).sheet
        except InputError:
            outcomes["refused"] += 1
        else:
            outcomes["read"] += 1
            assert read_sheet(match.folder / sheet.file_name) == sheet
            assert "\ud800" not in sheet.terms.heading + sheet.terms.started + sheet.partner
    assert min(outcomes["refused"], outcomes["read"]) > ROUNDS / 20
