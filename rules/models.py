from django.conf import settings
from django.db import models


class Edition(models.Model):
    """One system's tables, frozen. Its id is the hash of its content, so it can be cached forever."""

    id = models.CharField(primary_key=True, max_length=64, editable=False)
    system = models.CharField(max_length=32)
    content = models.JSONField()
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.system} {self.id[:8]}"


class CoreEdition(models.Model):
    """The edition that a system's new ships get. Its row is also the lock for publishing one."""

    system = models.CharField(primary_key=True, max_length=32)
    edition = models.ForeignKey(Edition, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.system


class Publication(models.Model):
    """One time that an edition became its system's core edition."""

    system = models.CharField(max_length=32, db_index=True)
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    previous = models.ForeignKey(Edition, models.PROTECT, null=True, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    cause = models.CharField(max_length=100, blank=True, help_text="What made it, if not an edit.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-id",)
        default_permissions = ("view",)
        verbose_name = "edition history"

    def __str__(self) -> str:
        return f"Edition {self.edition_id[:8]}"
