"""The account pages. They read forms, and call this app's services."""
