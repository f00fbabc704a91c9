"""A tournament's own pages: for its players and its organiser, for a projector, and for print."""
