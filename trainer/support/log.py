"""The log, which keeps the details of an error that is the program's fault."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from trainer import __version__
from trainer.support.files import MEGABYTE
from trainer.support.locations import user_folder


def log_path() -> Path:
    return user_folder() / "bidtrainer.log"


@contextmanager
def keeping_log() -> Iterator[logging.Logger]:
    """Meanwhile, what the program logs goes to the file, if that can be written."""
    log = logging.getLogger("trainer")
    handler: logging.Handler = logging.NullHandler()
    with suppress(OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_path(), "a", MEGABYTE, 1, "utf-8", errors="replace")
    handler.setFormatter(logging.Formatter(f"%(asctime)s {__version__} %(levelname)s %(message)s"))
    log.addHandler(handler)
    try:
        yield log
    finally:
        log.removeHandler(handler)
        handler.close()
