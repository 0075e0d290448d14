"""`simulate deck`: how a deck was read and what is wrong with it, without playing."""
