"""Scripts in the language of Hans van Staveren's `dealer` program."""

from trainer.formats.dealer.script import Script, parse_script, read_script

__all__ = ["Script", "parse_script", "read_script"]
