"""The account pages: thin doors onto this app's services."""
