import random
from contextlib import suppress

import pytest

from trainer.bridge import Seat
from trainer.bridge.shorthand import auction_before, jotted
from trainer.support.errors import InputError


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("1nt p 2c p", "1N P 2C P"),
        ("1NT-2C", "1N P 2C P"),
        ("1NT – 2♣ –", "1N P 2C P"),
        ("1N", "1N P"),
        ("(1N)", "1N"),
        ("1H 1S", "1H 1S"),
        ("1C-(1S)-X", "1C 1S X P"),
        ("(1H)-(2H)", "1H P 2H"),
        ("1C-pass-1H", "1C P 1H"),
        ("p p", "P P"),
    ],
)
def test_the_student_is_next_to_call(text, calls):
    auction = auction_before(text, Seat.WEST)
    assert (str(auction), auction.turn) == (calls, Seat.WEST)
    assert auction_before(jotted(auction), Seat.WEST) == auction


@pytest.mark.parametrize(
    ("text", "cause"),
    [(" ", "Type the calls"), ("1N-1C", "not higher"), ("1Z", "not a call"), ("1N P P P", "over")],
)
def test_a_bad_auction_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        auction_before(text, Seat.SOUTH)


def test_any_jumble_is_read_or_refused():
    rng, pieces = random.Random(1), ["1C", "2♥", "3nt", "x", "p", "(", ")", "-", " ", "?", "\0"]
    for _ in range(2000):
        with suppress(InputError):
            text = "".join(rng.choices(pieces, k=rng.randrange(8)))
            assert auction_before(text, Seat.EAST).turn is Seat.EAST
