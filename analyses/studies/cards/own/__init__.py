"""The cards of a designer's own game, judged by intervening."""
