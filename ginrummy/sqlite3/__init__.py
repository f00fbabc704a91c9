"""Django's SQLite backend, made to report a damaged file."""
