"""How groups of people fare at one threshold."""
