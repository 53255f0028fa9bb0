"""The report: one page that holds its script, its style and its pictures."""
