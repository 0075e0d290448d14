"""What the compiled code of every game shares. Importing any module here loads Numba."""
