"""The studio: Fairdeal in a browser. It has no rule or statistic of its own."""
