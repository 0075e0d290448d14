"""A designer's own game: one plain Python class. docs/own-game-contract.md says what it must offer."""
