"""What pages and exports cost as the archive grows."""
