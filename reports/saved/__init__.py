"""The report of a run that is shown as it was saved."""
