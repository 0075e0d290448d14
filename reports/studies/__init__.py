"""What is particular to each study: its answer, and its own tables and charts."""
