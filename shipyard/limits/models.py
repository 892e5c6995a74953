from django.db import models


class RateCounter(models.Model):
    """What one visitor, name or address has spent of one rate."""

    # A hash, which keeps names and addresses out of the database.
    key = models.CharField(max_length=64, primary_key=True)
    spent = models.FloatField(default=0)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
