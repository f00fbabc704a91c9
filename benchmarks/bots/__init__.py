"""How strong and how quick the bots are, and the learning of their weights."""
