"""What helps a player get better: puzzles, their own mistakes, and their progress."""
