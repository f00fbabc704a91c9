"""The browser's door. Its folders follow those of the services."""
