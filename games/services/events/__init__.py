"""Everything larger than a table. `event.py` says what one is, and `changes.py` alone writes it."""
