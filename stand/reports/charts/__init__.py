"""Charts as data, which the page and matplotlib both draw."""
