"""Django's PostgreSQL backend, made to notice quickly that the server has gone or is back."""
