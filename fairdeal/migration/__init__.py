"""Opening the folders that other versions wrote."""
