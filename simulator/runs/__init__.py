"""Playing games in bulk: chunks, workers and run folders. Knows no game and no bot."""
