"""One file for each study, with `check` and `run`."""
