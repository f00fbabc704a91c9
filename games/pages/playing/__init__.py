"""Finding a table, making one, and taking a place at it."""
