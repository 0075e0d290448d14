"""A file for each study, with its `answer` for the terminal and its `document`."""
