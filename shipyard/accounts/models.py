from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    # The hash of a guest's cookie. Null for an account.
    guest_key = models.CharField(max_length=64, unique=True, null=True, blank=True, editable=False)
