"""The Today screen, and the questions of a first start."""
