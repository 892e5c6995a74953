import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from designs.wording import short_amount
from rules.models import Edition
from rules.reader import read_ship
from rules.sheet import Sheet
from rules.ship import Ship
from rules.system import AnySystem
from rules.systems import SYSTEMS
from rules.values import LONGEST_TEXT

UNNAMED = "Unnamed ship"


class Design(models.Model):
    """A ship file, the edition that prices it, and its owner."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="designs")
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    file = models.JSONField()
    # The builder's fields as typed, as [name, text] pairs, while one of them can't be read into `file`.
    draft = models.JSONField(null=True, blank=True)

    # Written from a sheet, with the file, for lists to show and sort by.
    system = models.CharField(max_length=32)
    name = models.CharField(max_length=LONGEST_TEXT, blank=True)
    kind = models.CharField(max_length=300)
    total = models.TextField(help_text="In digits, because totals outgrow 64 bits.")
    total_order = models.FloatField()
    error_count = models.PositiveIntegerField()

    version = models.PositiveBigIntegerField(default=1)
    # The builder tab that wrote this version, and which of its edits that was.
    last_tab = models.CharField(max_length=40, blank=True)
    last_sequence = models.PositiveBigIntegerField(default=0)

    created = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(auto_now=True)
    trashed = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ("-updated", "id")
        indexes = (models.Index(fields=("owner", "-updated"), name="design_by_owner_and_age"),)

    def __str__(self) -> str:
        return self.name or UNNAMED

    def get_absolute_url(self) -> str:
        return reverse("ship", args=[self.id])

    @property
    def rule_system(self) -> AnySystem:
        return SYSTEMS[self.system]

    @property
    def ship(self) -> Ship:
        return read_ship(self.file)

    @property
    def price(self) -> str:
        return short_amount(int(self.total), self.rule_system)


def ship_columns(ship: Ship, sheet: Sheet[Any]) -> dict[str, Any]:
    """The file and all that follows from it, so that no total is ever stored apart from its ship."""
    return {
        "file": ship.as_file(),
        "system": ship.system,
        "name": ship.name,
        "kind": SYSTEMS[ship.system].kind(sheet.workings),
        "total": str(sheet.total),
        "total_order": float(sheet.total),
        "error_count": len(sheet.errors),
    }
