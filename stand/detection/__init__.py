"""Certifying detectors."""
