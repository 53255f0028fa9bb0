"""Models as files: what each one is, the packs that they come in, and those known by name."""
