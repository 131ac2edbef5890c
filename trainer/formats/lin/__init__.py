"""Bridge Base Online's LIN: hand records, vugraph files, teaching deals and handviewer links."""

from trainer.formats.lin.links import LINK, links_as_lin
from trainer.formats.lin.pairs import DEAL
from trainer.formats.lin.reader import read_lin
from trainer.formats.lin.writer import handviewer_link, write_lin

__all__ = ["DEAL", "LINK", "handviewer_link", "links_as_lin", "read_lin", "write_lin"]
