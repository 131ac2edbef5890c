"""Every section of Moscito's notes that a definition cites is reached by some hand."""

import re
from pathlib import Path

import pytest

from tests.helpers import position
from trainer.bidding import choose
from trainer.bridge import Call, Hand
from trainer.coach.marker import grade
from trainer.coach.marks import Mark
from trainer.hands.classes import profile
from trainer.language import load_system

LINES = Path(__file__).with_name("moscito_sections.txt").read_text("utf-8").splitlines()
WITNESSES = [[cell.strip() for cell in line.split("|")] for line in LINES if line[0] != "#"]
NEEDS_OTHER_OPPONENTS = "4.5.2.2.1"
TRANSFER_OVERCALLS = """
    start defence
    context defence
      2H "Transfer to spades"  S 6+  after 1C  artificial
      P "Pass"  after any
"""


def sections(definition):
    return set(re.findall(r"\d+(?:\.\d+)+", definition.ref or ""))


@pytest.mark.parametrize(
    ("section", "vulnerable", "auction", "hand", "call"), WITNESSES, ids=[w[0] for w in WITNESSES]
)
def test_a_hand_reaches_the_section(section, vulnerable, auction, hand, call):
    at, made = position("moscito", auction, vulnerable), Call.parse(call)
    held = Hand.parse(hand)
    guides = [o for o in at.options if o.call is made and o.is_optional and o.by_judgement]
    if not any(each.meaning.holds(profile(held)) for each in guides):
        assert grade(at, held, made).mark in (Mark.RIGHT, Mark.ALSO)
    definitions = [each for o in at.options if o.call is made for each in o.definitions]
    assert any(section in sections(each) for each in definitions)


def test_a_transfer_overcall_has_its_own_section(written):
    at = position("moscito", "1C 2H", opponents=written(TRANSFER_OVERCALLS))
    choice = choose(at, Hand.parse("32.AK432.K32.432"))
    assert (choice.call.text, choice.option.definition.ref) == ("3D", NEEDS_OTHER_OPPONENTS)


def test_every_section_of_the_notes_with_calls_in_it_is_cited(shared):
    """A section has calls in it if three of its lines begin with one."""
    text = (shared / "sources" / "moscito.txt").read_text("utf-8")
    parts = re.split(r"^(?:#+ *)?\**(\d+(?:\.\d+)+)\.? +\S.*$", text, flags=re.MULTILINE)
    call = re.compile(r"^[\s.-]*([1-7][CDHSNMmx]|P|XX?)\b", re.MULTILINE)
    numbered = zip(parts[1::2], parts[2::2], strict=True)
    with_calls = {number for number, body in numbered if len(call.findall(body)) >= 3}
    # 3.1 lists auctions, not agreements, and 5.7.4 is a misprint of 4.2.1.1.3.
    expected = (with_calls - {"3.1", "5.7.4"}) | {"4.2.1.1.3"}
    assert expected - {row[0] for row in WITNESSES} <= {NEEDS_OTHER_OPPONENTS}


def test_no_section_is_without_a_hand():
    own = [d for d in load_system("moscito").definitions if "moscito" in Path(d.file).parts]
    cited = {section for each in own if not each.added for section in sections(each)}
    assert cited - {row[0] for row in WITNESSES} == {NEEDS_OTHER_OPPONENTS}
