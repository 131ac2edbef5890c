"""A teacher's classes: their homework, the results that come in, and the term's record."""
