"""One board in each format, and strategies for any board, shared by the tests of readers."""

import random

from hypothesis import strategies as st

from trainer.bridge import PASS, Auction, Deal, Seat, Vulnerability
from trainer.formats.boards import parse_boards
from trainer.formats.records import Match, Record

CARDS = "N:AQ2.KJ3.A832.Q43 J98.T98.JT9.JT98 K43.AQ2.K54.7652 T765.7654.Q76.AK"
DEAL = Deal.parse(CARDS)
TAGS = f'[Board "1"]\n[Dealer "N"]\n[Vulnerable "None"]\n[Deal "{CARDS}"]\n'
AUCTION = '[Auction "N"]\n1NT Pass 3NT Pass\nPass Pass\n'
GAME = "1N P 3N P P P"
SOUTH, WEST = "SK43HAQ2DK54C7652", "ST765H7654DQ76CAK"
NORTH, EAST = "SAQ2HKJ3DA832CQ43", "SJ98HT98DJT9CJT98"
MD = f"md|3{SOUTH},{WEST},{NORTH},{EAST}|"
VIEWER = "https://www.bridgebase.com/tools/handviewer.html?"
LINK = f"{VIEWER}s={SOUTH}&w={WEST}&n={NORTH}&e={EAST}"


def read(text):
    """The one board of a text, and its warnings as one text."""
    reading = parse_boards(text)
    assert reading.skipped == []
    [record] = reading.records
    return record, " ".join(fault.reason for fault in reading.warnings)


def quietly(text):
    record, warnings = read(text)
    assert warnings == ""
    return record


_SOME_PROSE = (
    "a or the Stayman strongest transfer 15-17 5+ ♠ 4♥ 50% café dość Zoë no-trump (weak) "
    'game. partner\'s "forcing" so, semi-balanced a&b #1 climb x=y so; 1NT [sic] what?'
)


def prose(most):
    return st.lists(st.sampled_from(_SOME_PROSE.split()), min_size=1, max_size=most).map(" ".join)


_NAMES = st.sampled_from(["", "Ann", "Łucja Wójcik", "O'Neil", "van der Berg"])


@st.composite
def auctions(draw):
    auction = Auction(draw(st.sampled_from(Seat)))
    for _ in range(draw(st.integers(0, 12))):
        if not auction.is_over:
            calls = [PASS, *auction.legal_calls[:6], *auction.legal_calls[-2:]]
            auction = auction.after(draw(st.sampled_from(calls)))
    return auction.passed_out() if draw(st.booleans()) else auction


@st.composite
def records(draw, words=6, in_matches=True):
    """With whatever both PBN and LIN can hold."""
    auction = draw(auctions())
    calls = st.sampled_from(range(len(auction))) if auction.calls else st.nothing()
    most = min(3, len(auction))
    rooms = st.sampled_from(["open", "closed"])
    matches = st.builds(Match, st.just("Final, Segment 2"), _NAMES, _NAMES, rooms)
    return Record(
        Deal.shuffled(random.Random(draw(st.integers(0, 9999)))).hands,
        auction,
        draw(st.sampled_from(Vulnerability)),
        draw(st.dictionaries(calls, prose(words), max_size=most)),
        draw(st.frozensets(calls, max_size=most)),
        "\n\n".join(draw(st.lists(prose(words), max_size=2))),
        str(draw(st.integers(1, 128))),
        tuple(draw(st.lists(_NAMES, min_size=4, max_size=4))),
        match=draw(st.none() | matches) if in_matches else None,
    )
