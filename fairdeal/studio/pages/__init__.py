"""The addresses that the studio answers, a file for each part of it."""
