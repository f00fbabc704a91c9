"""Replays and reviews."""
