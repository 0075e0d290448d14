"""What `hidden` keeps from a player: where it lies, how it moves, and how it is imagined."""
