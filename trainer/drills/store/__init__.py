"""The SQLite database: drill sets, students, their answers and schedules, and classes."""

from trainer.drills.store.database import StoreError, default_path, restore
from trainer.drills.store.history import Standing
from trainer.drills.store.lately import Lately
from trainer.drills.store.markbook import Markbook
from trainer.drills.store.places import Place, Places
from trainer.drills.store.sets import ChangedElsewhereError, StoredSets

__all__ = [
    "ChangedElsewhereError",
    "Place",
    "Standing",
    "Store",
    "StoreError",
    "default_path",
    "restore",
]


class Store(StoredSets, Places, Lately, Markbook):
    """One connection, for the thread that opened it. Close it, or use ``with``.

    Each method that writes is one transaction. Any method may raise `StoreError`.
    """
