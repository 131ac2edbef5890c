"""The Partners screen: matches that two people bid from two homes."""
