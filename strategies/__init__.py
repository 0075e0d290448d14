"""Bots, their registry and the plug-in loader."""
