import numpy as np
import pytest

from trainer.language import load_system

SMALL = """
system "Small"
start openings
last-resort desperate
measure balanced = 4-3-3-3 or 4-4-3-2 or 5-3-3-2

context openings
  2C "Strong"  hcp 22+  forcing
     2D "Waiting"
        7N "Everything"  hcp 35+
  1N "Notrump"  hcp 15-17, balanced  forcing, then answers
  1M "Major"  hcp 12-21, M 5+  choose M, rank(M)
     2M "Raise"  hcp 6-10, M 3+
     3M "Limit raise"  hcp 11-12, M 4+
     4M "Gamble"  optional
     7M "Grand"  hcp 13+, M 7+
     P "Drop"
  P "No opening"  then openings

context answers
  2C "Stayman"  hcp 8+, S 4 or H 4  artificial, forcing
     2H "Hearts"  H 4+
     2S "Spades"  S 4+
     2D "No major"
  3N "Game"  hcp 10+
  6N "Never"  hcp 16+

context desperate
  3N "Stuck"  hcp 9

context unused
  5D "Lost"  D 8+
"""


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    path = tmp_path_factory.mktemp("systems") / "small.bid"
    path.write_text(SMALL, "utf-8")
    return load_system(path)


@pytest.fixture(scope="session")
def shuffled():
    """500,000 deals made by plain shuffling, with none of the code under test."""
    rng = np.random.default_rng(2024)
    owners = rng.permuted(np.tile(np.arange(52, dtype=np.uint8) % 4, (500_000, 1)), axis=1)
    bits = (1 << np.arange(13)).astype(np.uint16)
    held = [(owners == seat).reshape(-1, 4, 13) @ bits for seat in range(4)]
    return np.ascontiguousarray(np.array(held).transpose(0, 2, 1))
