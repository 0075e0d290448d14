"""Bots that learn any game by playing it. docs/learning.md has the method and its reasons."""
