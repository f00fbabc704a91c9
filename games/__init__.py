"""The game, from its rules up to its pages. It knows nothing of the project that hosts it."""
