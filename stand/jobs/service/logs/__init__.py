"""The log of a system in service."""
