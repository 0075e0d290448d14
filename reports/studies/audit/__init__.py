"""The sentences and charts of an audit."""
