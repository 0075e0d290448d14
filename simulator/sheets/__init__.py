"""One reader for the tables that designers save, whatever the format. Decks and word lists both use it."""
