"""The engine: cards, words, the games' rules, and running them in bulk."""

__version__ = "0.3.0"
