"""Who is playing: accounts, guests, API tokens and the pages that sign them in."""
