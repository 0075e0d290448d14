"""The sentences and charts of the match-ups of roles."""
