"""The parts of the `tune` study: targets, what may change, and the search."""
