"""What a call is worth: double dummy, the quick trick estimate, layouts and simulation."""
