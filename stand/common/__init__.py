"""Small things that every layer needs: errors, text, progress, files."""
