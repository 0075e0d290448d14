"""Sections and sentences that several reports share."""
