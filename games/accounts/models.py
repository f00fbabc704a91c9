from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """An account, or a guest: someone who only typed a name."""

    name = models.CharField(max_length=30)
    is_guest = models.BooleanField(default=False)
