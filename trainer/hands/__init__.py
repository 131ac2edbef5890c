"""Measures of a hand, conditions on a hand, and sets of hands."""
