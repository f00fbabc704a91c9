"""What people, the computer and the clock do at a table, and the lobby that lists tables."""
