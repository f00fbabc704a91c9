"""Commands that run a site, back it up and restore it."""
