"""Records, shown: in the terminal, as an HTML page, and as JUnit XML."""
