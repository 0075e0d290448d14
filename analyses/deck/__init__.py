"""A deck without playing it: its sets of cards, other counts of its letters, and `simulate deck`."""
