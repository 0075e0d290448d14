"""What people and replays need: the table as it is shown, and a game retold."""
