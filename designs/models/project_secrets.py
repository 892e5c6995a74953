"""The GM's secrets. They have no reverse accessors, and only designs.engineering.gm_secrets may import them."""

from django.db import models

from designs.models.projects import Project, ProjectLogEntry


class ProjectSecret(models.Model):
    """Every log entry has one, whether or not it hides anything."""

    entry = models.OneToOneField(ProjectLogEntry, models.CASCADE, primary_key=True, related_name="+")
    # The hidden flaws after the entry, with the GM's changes since.
    hidden = models.JSONField()
    gm_notes = models.JSONField()

    def __str__(self) -> str:
        return "Project secrets"


class SecretPendingRoll(models.Model):
    """A secret roll that waits for a ruling. Even the wait would tell players what the Wild Die showed."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    # A PendingRoll.
    data = models.JSONField()

    def __str__(self) -> str:
        return "Secret pending roll"
