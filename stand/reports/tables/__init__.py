"""What each table holds. One `Table` serves every format."""
