"""Help with getting started: sample data, splitting a folder, and writing a plugin."""
