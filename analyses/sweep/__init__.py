"""The cells of a sweep, and the deal that suits each table."""
