"""The sentences and charts of a search for targets."""
