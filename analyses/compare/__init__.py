"""What a comparison tells beyond its figures: where twin games part, and which to show."""
