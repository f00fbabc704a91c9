"""The socket door: consumers, and what each server process runs to keep them up to date."""
