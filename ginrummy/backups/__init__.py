"""Backups: a whole site in one file, which opens on either database and in every later release."""


class BackupError(Exception):
    """Holds the one line that tells the operator what is wrong and what to do."""
