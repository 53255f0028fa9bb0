"""Finds plugins and runs their hooks in supervised processes, here or on a cluster."""
