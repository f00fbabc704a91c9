"""The pages on which a player turns notices on and off."""
