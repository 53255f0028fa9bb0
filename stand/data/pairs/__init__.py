"""Lists of pairs to compare."""
