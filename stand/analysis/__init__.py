"""Answers from scores: figures, thresholds and rankings."""
