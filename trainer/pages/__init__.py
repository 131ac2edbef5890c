"""Handouts and system notes, as HTML and PDF."""
