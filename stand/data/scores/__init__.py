"""Other tools' score files."""
