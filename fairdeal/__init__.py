"""Fairdeal: a rules-balancing simulator for game designers."""
