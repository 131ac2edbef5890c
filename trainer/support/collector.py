"""The garbage collector's settings, which the program and its benchmarks share."""

import gc


def collect_less_often() -> None:
    """At Python's default, collecting takes a third of long work and pauses the window."""
    gc.set_threshold(50_000, 20, 100)
