"""What players carry from match to match: standings, ratings and past opponents."""
