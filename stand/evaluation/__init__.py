"""Numbers from scores, with no prose. It all starts at `evaluation`."""
