"""Keeping the heap small over a long run. The calls to C are glibc's, and elsewhere do nothing."""

import ctypes
import linecache
import sys
from collections.abc import Callable
from functools import cache

_M_ARENA_MAX = -8


@cache
def _c_function(name: str) -> Callable[..., int] | None:
    return getattr(ctypes.CDLL(None), name, None) if sys.platform == "linux" else None


def share_one_heap() -> None:
    """Call before any thread starts. With a heap for each, the gaps in them reach 100 MB."""
    if set_option := _c_function("mallopt"):
        set_option(_M_ARENA_MAX, 1)


def give_back_free_memory() -> None:
    linecache.clearcache()  # PySide reads the source of every module that is imported after it
    if trim := _c_function("malloc_trim"):
        trim(0)
