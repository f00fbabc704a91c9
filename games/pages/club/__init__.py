"""Profiles, the leaderboard and challenges."""
