"""Matches once played: records, replays, reviews, and what the staff do with them."""
