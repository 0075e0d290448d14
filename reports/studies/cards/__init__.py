"""The sentences and charts of the study of cards."""
