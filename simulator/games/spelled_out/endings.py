"""How a game can end. A row keeps the number, and a transcript the name."""

ENDINGS = (None, "win", "stalemate", "turn-limit")
PLAYING, WIN, STALEMATE, TURN_LIMIT = range(4)
