"""BML, the Bridge Bidding Markup Language: importing notes as a system, and writing notes."""

from trainer.formats.bml.importer import Imported, import_bml
from trainer.formats.bml.source import Remark
from trainer.formats.bml.writer import is_as_written, write_bml

__all__ = ["Imported", "Remark", "import_bml", "is_as_written", "write_bml"]
