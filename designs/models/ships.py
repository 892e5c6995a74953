import uuid
from fractions import Fraction
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from designs.common.amounts import format_price
from designs.common.key_figures import label_key_figures
from designs.common.tags import unpack_tags
from designs.models.campaigns import Campaign
from designs.models.projects import ENGINEERED_SYSTEM
from rules.engine.ship import UNNAMED, Ship
from rules.engine.system import AnySystem
from rules.engine.values import MAX_TEXT_LENGTH
from rules.models import Edition
from rules.reader import read_ship
from rules.systems import SYSTEMS

MAX_COMMENT_LENGTH = 500
_SHORT_NAME_START = 36
_SHORT_NAME_END = 12
# Parts of the library's indexes.
_ACTIVE = models.Q(trashed=None)
_ACCESS = ("hidden", "owner")
_FILTERS = ("packed_tags", "kind", "system", "review", "error_count", "waived_count", "total_order")


class Review(models.TextChoices):
    NONE = "", "Not submitted"
    SUBMITTED = "submitted", "Waiting for the GM"
    RETURNED = "returned", "Returned"
    APPROVED = "approved", "Approved"
    CHANGED = "changed", "Changed since approval"


class PricedFile(models.Model):
    """A ship file and the edition that prices it."""

    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    file = models.JSONField()
    # Computed whenever the file is saved, so that lists need not price each ship.
    system = models.CharField(max_length=32)
    total = models.TextField(help_text="In digits, because totals outgrow 64 bits.")
    error_count = models.PositiveIntegerField(help_text="Less those that are waived.")
    # Who last changed the file or the edition, and when.
    editor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    updated = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def rule_system(self) -> AnySystem:
        return SYSTEMS[self.system]

    @property
    def ship(self) -> Ship:
        return read_ship(self.file)

    @property
    def budget(self) -> Fraction | None:
        """Read straight from the file, which is faster than parsing the whole ship."""
        budget = self.file.get("budget")
        return None if budget is None else Fraction(str(budget))

    @property
    def price(self) -> str:
        return format_price(int(self.total), self.rule_system)


class Design(PricedFile):
    """A saved ship, in its current state. designs.services.ship_saving writes it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="designs", db_index=False)
    # The builder's fields as typed, as [name, text] pairs, while one of them can't be read into `file`.
    draft = models.JSONField(null=True, blank=True)
    notes = models.TextField(blank=True)
    packed_tags = models.TextField(blank=True)
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    parent_name = models.CharField(max_length=MAX_TEXT_LENGTH, blank=True)
    # Empty unless it has a Portrait. Lists make the portrait's address from it, without another query.
    portrait_digest = models.CharField(max_length=32, blank=True)

    # Also computed from the file, for searching and sorting.
    name = models.CharField(max_length=MAX_TEXT_LENGTH, blank=True)
    kind = models.CharField(max_length=300)
    total_order = models.FloatField()
    name_order = models.CharField(max_length=MAX_TEXT_LENGTH)
    search_text = models.TextField()
    key_figures = models.JSONField(default=dict)

    # Outside a campaign a ship is private, unless it has a share link.
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="designs", db_index=False)
    hidden = models.BooleanField(default=False, help_text="From the campaign's players and viewers.")
    party = models.BooleanField(default=False, help_text="Every player may edit it.")
    link_token = models.CharField(max_length=32, unique=True, null=True, blank=True)
    # The first revisions that its owner, the campaign's GMs, and its other members may see.
    owner_sees_from = models.PositiveIntegerField(default=1)
    gms_see_from = models.PositiveIntegerField(default=1)
    players_see_from = models.PositiveIntegerField(default=1)

    review = models.CharField(max_length=10, choices=Review, blank=True)
    review_comment = models.TextField(blank=True)
    submitted_revision = models.PositiveIntegerField(null=True)
    approved_revision = models.PositiveIntegerField(null=True)
    approved_digest = models.CharField(max_length=64, blank=True)
    waivers = models.JSONField(default=list)
    waived_count = models.PositiveIntegerField(default=0)

    # The number of the newest revision. While that revision is open, edits merge into it and it has no Revision row.
    revision = models.PositiveIntegerField(default=0)
    # Null once the newest revision is closed.
    revision_open_until = models.DateTimeField(null=True)

    version = models.PositiveBigIntegerField(default=0)
    # The last version that changed the builder's fields, the tab that wrote it, and which of its edits that was.
    edited_version = models.PositiveBigIntegerField(default=0)
    last_tab = models.CharField(max_length=40, blank=True)
    last_sequence = models.PositiveBigIntegerField(default=0)

    created = models.DateTimeField(auto_now_add=True)
    trashed = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ("-updated", "id")
        indexes = (
            models.Index(fields=("owner", "-updated", "id"), name="design_by_owner_and_age"),
            models.Index(fields=("campaign", "-updated", "id", *_ACCESS), name="library_by_age", condition=_ACTIVE),
            models.Index(fields=("campaign", "name_order", "id", *_ACCESS), name="library_by_name", condition=_ACTIVE),
            models.Index(
                fields=("campaign", "total_order", "id", *_ACCESS), name="library_by_price", condition=_ACTIVE
            ),
            # These two hold all that a library's counts and choices need, so that no ship's row is read for them.
            models.Index(fields=("campaign", "trashed", "search_text", *_ACCESS), name="library_search"),
            models.Index(fields=("campaign", "trashed", *_FILTERS, *_ACCESS), name="library_filters"),
        )

    def __str__(self) -> str:
        return self.name or UNNAMED

    def get_absolute_url(self) -> str:
        return reverse("ship", args=[self.id])

    @property
    def portrait_card_url(self) -> str:
        return self._portrait_url("portrait-card", self.id)

    @property
    def portrait_sheet_url(self) -> str:
        return self._portrait_url("portrait-sheet", self.id)

    @property
    def linked_portrait_url(self) -> str:
        """For those who have only the share link."""
        return self._portrait_url("linked-portrait", self.link_token)

    def _portrait_url(self, route: str, key: object) -> str:
        return reverse(route, args=[key, self.portrait_digest]) if self.portrait_digest else ""

    @property
    def can_be_engineered(self) -> bool:
        return self.system == ENGINEERED_SYSTEM

    @property
    def tags(self) -> list[str]:
        return unpack_tags(self.packed_tags)

    @property
    def file_with_notes(self) -> dict[str, Any]:
        """The ship file as it is downloaded, less its tables."""
        described = {"notes": self.notes, "tags": self.tags}
        return dict(self.file) | {key: value for key, value in described.items() if value}

    @property
    def labelled_figures(self) -> list[dict[str, Any]]:
        return label_key_figures(self.key_figures, self.rule_system.key_figure_labels)

    @property
    def short_name(self) -> str:
        """For lists. It keeps the end of a long name, which is often all that tells two ships apart."""
        name = str(self)
        if len(name) <= _SHORT_NAME_START + _SHORT_NAME_END + 1:
            return name
        return f"{name[:_SHORT_NAME_START]}…{name[-_SHORT_NAME_END:]}"


class Revision(PricedFile):
    """An earlier state of a ship. Only its label ever changes."""

    design = models.ForeignKey(Design, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    label = models.CharField(max_length=100, blank=True)
    cause = models.CharField(max_length=300, blank=True, help_text="What made it, if not ordinary edits.")

    class Meta:
        ordering = ("-number",)
        constraints = (models.UniqueConstraint(fields=("design", "number"), name="one_revision_a_number"),)

    def __str__(self) -> str:
        return self.label or f"Revision {self.number}"
