"""Decks, and reading them from designers' files."""
