"""A Document as HTML, Markdown and CSV."""
