"""The Django project that hosts `games`: settings, serving, backups and translations."""
