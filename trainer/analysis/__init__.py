"""Double dummy, and what can be worked out from a system: check, diff, match, review, Law 27."""
