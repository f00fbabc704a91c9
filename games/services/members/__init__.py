"""What a change to an account means for that player's matches."""
