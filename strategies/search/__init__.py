"""Looking ahead in any game, through its state alone."""
