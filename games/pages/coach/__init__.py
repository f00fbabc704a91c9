"""The coach: a choice and its odds, a hand's lesson, puzzles, and a player's progress."""
