"""Deals to order: boards for an auction, a definition or a script, with true odds."""
