"""Loading and calling a designer's own Python: a bot, or a game."""
