"""A small system and a board for it, shared by the tests of drills."""

from trainer.bridge import Auction, Board, Deal
from trainer.coach.marks import Mark
from trainer.drills.answers import Answer
from trainer.drills.sets import Problem

SYSTEM = """
system "Club teaching"
start openings

context openings
  1N "Strong notrump"  hcp 15-17, S 2-4, H 2-4, D 2-5, C 2-5  id open
     3N "Game raise"  hcp 10+  id game
     2N "Invitation"  hcp 8-9  id invite
     P "Too weak"  id weak
  1S "Five spades"  hcp 12-19, S 5+  id spades
  P "No bid"  after any  id quiet
"""
STRICTER = SYSTEM.replace("hcp 10+", "hcp 13+").replace("hcp 8-9", "hcp 8-12")

BOARD = Board(Deal.parse("N:AQ2.KJ3.A832.Q43 J98.T98.JT9.JT98 K43.AQ2.K54.7652 T765.7654.Q76.AK"))
"""North holds 16 and South 12."""
PROBLEM = Problem(BOARD, calls=Auction.parse("1N P 3N P P P").calls, key=2, definition="game")


def answer(**details):
    """Ann's right answer to the game raise, unless the details say otherwise."""
    question = {"system": "natural", "definition": "game", "definition_name": "Game raise"}
    usual = {"student": "Ann", "given": "3N", "expected": "3N", "mark": Mark.RIGHT}
    return Answer(**question | usual | details)
