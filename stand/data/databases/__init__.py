"""Folders of photos, and who is on them."""
