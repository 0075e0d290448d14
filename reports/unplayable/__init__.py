"""The report of any study of a game that cannot be played."""
