"""The convention card that a pair hands to its opponents."""
