"""The teacher: marks, reasons in plain words, and hints."""
