"""What only word games need: cards with letters, and word lists."""
