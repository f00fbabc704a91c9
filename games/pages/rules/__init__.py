"""The page that teaches the game, and its worked examples."""
