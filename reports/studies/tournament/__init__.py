"""The sentences and charts of a tournament."""
