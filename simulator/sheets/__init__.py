"""One reader for the sheets that designers save, whatever the format. Decks and word lists both use it."""
