"""Asks a study's questions of every style of play, and says what holds for all and what depends."""
