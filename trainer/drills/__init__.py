"""Drill sets, scheduling, results and the SQLite store."""
