"""The sentences and charts of `simulate fit`."""
