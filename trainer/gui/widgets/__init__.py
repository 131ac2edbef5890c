"""Widgets that several screens use. They show what they are given and know no system."""
