"""What the stand keeps: result records, their XML, raw scores, the cache and the log."""
