"""Ready-made vectors and their labels."""
