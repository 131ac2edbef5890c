"""The Course screen, and lesson pages wherever they are shown."""
