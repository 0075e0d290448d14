"""Other readings of the rulebook and other tables, for the audit and for its light form."""
