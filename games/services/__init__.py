"""The only code that writes to the database. Sockets, the API, pages and the admin call it."""
