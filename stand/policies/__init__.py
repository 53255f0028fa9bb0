"""How scores become a decision at the door. A policy maps comparisons to comparisons."""
