"""Which measures of quality predict an algorithm's errors, and what to do about poor images."""
