"""A small system and a few deals, for tests of the table and the window."""

from trainer.bridge import Board, Deal, Seat

SYSTEM = """
system "Small"
start openings
show controls
measure controls(x) "controls" = 2 * aces(x) + kings(x)

context openings
  1C "Weak or strong" hcp 20+  artificial, forcing
     1D "Relay"  artificial, forcing
        1H "Exact" 4=4=3=2, has(S, AK), not has(H, Q), controls 8-9  artificial
        1S "Anything else"  artificial
  1C "Five clubs"  hcp 12-14, C 5+  shares
  1N "Strong notrump"  hcp 15-17
     3N "To play"  hcp 10+
        P "Content"
     2N "Invitation"  hcp 8-9  after P X
     2C "Inquiry"  hcp 8-9  equal, artificial
     P "Too weak"
  1H "Five hearts"  hcp 12-19, H 5+
     2H "Raise"  hcp 6-9, H 3+  after any
        P "Enough"  after any
     P "Nothing to say"  after any
  1S "Overcall"  hcp 8+, S 5+  after 1H
  P "No bid"  after any
"""


def _board(deal):
    return Board(Deal.parse(deal), Seat.NORTH)


GAME = _board("N:AQ2.KJ3.A832.Q43 J98.T98.JT9.JT98 K43.AQ2.K54.7652 T765.7654.Q76.AK")
"""1NT P 3NT: North holds 16 and South 12. The ♣Q and three in each other suit make ten."""
INVITATION = _board("N:AQ2.KJ3.A832.Q43 J98.AT9.JT9.JT98 K43.Q82.K54.7652 T765.7654.Q76.AK")
"""1NT P, and South's 8 fit both 2NT and 2C."""
CONTESTED = _board("N:32.AKJ32.A32.Q32 AKJ54.54.J54.J54 876.Q76.KQ76.876 QT9.T98.T98.AKT9")
"""1H 1S 2H."""
PASSED_OUT = _board("N:AKQJ.432.432.432 432.AKQJ.765.765 765.765.AKQJ.T98 T98.T98.T98.AKQJ")
RELAY = _board("N:AK32.AK32.AQ2.32 QJ4.QJ4.KJ4.KQJ4 765.765.7653.765 T98.T98.T98.AT98")
"""1C P 1D P 1H: North's shape is then known."""
