"""A match that two partners bid from two homes, with nothing between them but files."""
