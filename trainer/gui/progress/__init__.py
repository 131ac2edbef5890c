"""The Progress screen: what is due, the costliest habits, and how well each lesson is known."""
