"""Telling a player who is not looking that a table waits for them, by push or by mail."""
