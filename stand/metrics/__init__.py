"""Pure functions on arrays. Scores are similarities here, and -inf stands for no score."""
