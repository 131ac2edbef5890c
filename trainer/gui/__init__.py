"""The window. It holds no bridge logic."""
