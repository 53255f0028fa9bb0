"""The rules, and the one decision that follows from them."""
