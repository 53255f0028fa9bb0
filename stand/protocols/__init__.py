"""From photos, vectors or a score file to a run: one module for each way of comparing."""
