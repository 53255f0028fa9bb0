"""Taking one person out of a results folder."""
