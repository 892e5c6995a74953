"""The GM's secrets. They have no reverse accessors, and only designs.engineering.screen may import them."""

from django.db import models

from designs.models.projects import Project, ProjectLogEntry


class Secret(models.Model):
    """Every entry has one, whether or not it hides anything."""

    entry = models.OneToOneField(ProjectLogEntry, models.CASCADE, primary_key=True, related_name="+")
    # The hidden flaws after the entry, with the GM's changes since.
    hidden = models.JSONField()
    aside = models.JSONField()

    def __str__(self) -> str:
        return "Secret"


class HeldRoll(models.Model):
    """A secret roll that waits for a ruling. Even the wait would tell players what the Wild Die showed."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    thrown = models.JSONField()

    def __str__(self) -> str:
        return "Held roll"
