"""`stand stress`: how much of each bad condition an algorithm can take, with no tree to write."""
