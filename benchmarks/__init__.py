"""Measures speed, memory and bot strength. Run `python -m benchmarks` from the repository's root."""
