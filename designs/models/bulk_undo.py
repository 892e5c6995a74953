import uuid
from datetime import timedelta

from django.conf import settings
from django.db import models

UNDO_LIFETIME = timedelta(days=1)


class BulkUndo(models.Model):
    """What one action on several ships changed, so that it can be undone."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    action = models.CharField(max_length=20)
    summary = models.TextField()
    # By ship id, whatever the action needs to undo its change to that ship.
    changes = models.JSONField()
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.summary
