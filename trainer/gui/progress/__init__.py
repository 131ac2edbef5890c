"""The Progress screen: what is due, accuracy over time, and mastery of the system."""
