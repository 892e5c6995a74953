from django.db import models


class Edition(models.Model):
    """One system's tables, frozen. It is named by its content, so it can be cached for good."""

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
