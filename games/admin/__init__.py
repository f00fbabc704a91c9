"""The admin site. An admin may be a player too, so nothing here shows a hand in play."""

from . import matches  # noqa: F401  (registers its pages)
