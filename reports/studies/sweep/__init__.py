"""The sentences and charts of a sweep."""
