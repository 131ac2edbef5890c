"""``change`` reaches every rule of a definition, wherever the rule is written."""

import pytest

from tests.helpers import bid, shown

BLOCKS = """
start openings
context openings  hcp 11-21
  with S 5+, when seat 1-3
    1S "Spades"  H 0-4  id spades
       or H 5, hcp 14+
    2S "Others"  id others
"""
TEN_POINTS = "AQJ43.K32.432.32"


def test_a_light_opening_in_a_shipped_system(written):
    system = written('system "Light" extends two-over-one\nchange open.1M hcp 9-21, points 9+')
    assert bid(system, "", TEN_POINTS) == "1S"
    assert bid(system, "", "432.K32.AQJ43.32") == "P"  # 1♦ keeps the block's range


@pytest.mark.parametrize(
    ("change", "hcp", "spades"),
    [
        ("hcp 9-12", (9, 12), (5, 13)),
        ("HCP 9-12", (9, 12), (5, 13)),
        ("hcp from 9 to 12", (9, 12), (5, 13)),
        ("hcp 9+, hcp 0-12", (9, 12), (5, 13)),
        ("spades 4-6", (11, 21), (4, 6)),
        ("hcp 3-4\nchange spades hcp 9-12, S 4", (9, 12), (4, 4)),
        ("means hcp 9-12, H 0-4", (9, 12), (0, 13)),
        ("means H 0-3\n  or H 5", (11, 21), (5, 12)),  # as the form of version 1 wrote it
    ],
)
def test_a_range_replaces_those_of_a_block_and_a_context(written, change, hcp, spades):
    found = shown(written(f"{BLOCKS}change spades {change}"), "1S")
    assert (found["hcp"], found["S"]) == (hcp, spades)


def test_the_blocks_other_definitions_and_conditions_stay(written):
    system = written(f"{BLOCKS}change spades hcp 9-12, when not vulnerable")
    assert shown(system, "2S")["hcp"] == (11, 21)
    turns = [("", "none"), ("", "both"), ("P P P", "none")]
    assert [bid(system, auction, TEN_POINTS, vul) for auction, vul in turns] == ["1S", "P", "P"]
