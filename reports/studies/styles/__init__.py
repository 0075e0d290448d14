"""The sentences and charts of `simulate styles`."""
