"""The parts of a tournament: who sits where, and how their wins are counted."""
