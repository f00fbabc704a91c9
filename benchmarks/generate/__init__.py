"""Made-up matches for a new database. Importing this sets Django up."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ginrummy.settings")
django.setup()

from .matches import generate  # noqa: E402  (it needs the apps, which the line above loads)

__all__ = ["generate"]
