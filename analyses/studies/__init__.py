"""A folder for each study. None imports another."""
