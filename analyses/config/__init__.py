"""From flags, config files and keyword arguments to an Experiment, and back."""
