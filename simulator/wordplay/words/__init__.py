"""Word lists: the graded vocabularies, designers' own lists, and their spellings in cards."""
