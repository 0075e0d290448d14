"""Experiments and statistics: runs in, pandas tables out. Never draws, never prints."""
