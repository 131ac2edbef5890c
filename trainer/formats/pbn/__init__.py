"""Portable Bridge Notation 2.1: read as programs and people really write it, written strictly."""

from trainer.formats.pbn.reader import read_pbn
from trainer.formats.pbn.writer import write_pbn

__all__ = ["read_pbn", "write_pbn"]
