"""Exact tallies of games, and the intervals that follow from them. Nothing here knows a study or a game."""
