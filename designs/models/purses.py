import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

MAX_ENTRY_NOTE_LENGTH = 200


class Purse(models.Model):
    """A campaign's money, in whole credits. Only designs.services.ledger changes its balance."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey("designs.Campaign", models.CASCADE, related_name="purses")
    name = models.CharField(max_length=100)
    # The sum and the count of its posted entries, stored so that no page has to read them all.
    balance = models.BigIntegerField(default=0)
    entry_count = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("created", "id")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("purse", args=[self.id])


class EntryStatus(models.TextChoices):
    WAITING = "waiting"
    POSTED = "posted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    # A request whose action was then done. The action posted its own entries.
    APPROVED = "approved"


class LedgerEntryQuerySet(models.QuerySet["LedgerEntry"]):
    def posted(self) -> "LedgerEntryQuerySet":
        return self.filter(status=EntryStatus.POSTED)

    def waiting(self) -> "LedgerEntryQuerySet":
        return self.filter(status=EntryStatus.WAITING)


class LedgerEntry(models.Model):
    """Money into or out of a purse. It counts once it is posted, and never changes after that."""

    purse = models.ForeignKey(Purse, models.CASCADE, related_name="entries", db_index=False)
    key = models.UUIDField(default=uuid.uuid4, help_text="Chosen by the sender, so that a repeat counts once.")
    amount = models.BigIntegerField(help_text="Negative for money out.")
    status = models.CharField(max_length=9, choices=EntryStatus, default=EntryStatus.WAITING)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    # Read these through designs.access.ledger_lines, which knows what players may see.
    note = models.CharField(max_length=MAX_ENTRY_NOTE_LENGTH, blank=True)
    secret = models.BooleanField(default=False, help_text="Only GMs see the note and the cause.")
    # A design, project or vessel. Not a foreign key, because the entry outlasts it unchanged.
    cause_type = models.CharField(max_length=16, blank=True)
    cause_id = models.UUIDField(null=True)

    action = models.CharField(max_length=100, blank=True, db_index=True, help_text="Shared by entries undone together.")
    # The purchase, repair or step that a player asks for, which is done only when a GM approves it.
    requested_action = models.JSONField(null=True)
    other_purse = models.ForeignKey(Purse, models.CASCADE, null=True, related_name="+", help_text="Of a transfer.")
    reverses = models.OneToOneField("self", models.CASCADE, null=True, related_name="reversal")

    # The GM who approved or declined it, if it waited.
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # When it stopped waiting.
    settled = models.DateTimeField(null=True)
    # Its place in the purse's ledger, from 1. Null unless posted.
    number = models.PositiveIntegerField(null=True)
    balance_after = models.BigIntegerField(null=True)

    objects = LedgerEntryQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("purse", "key"), name="one_entry_for_a_key"),
            models.UniqueConstraint(fields=("purse", "number"), name="one_entry_for_a_number"),
        )
        indexes = (models.Index(fields=("purse", "status"), name="entry_by_status"),)

    def __str__(self) -> str:
        return f"{self.amount:+,} cr"

    @property
    def is_waiting(self) -> bool:
        return self.status == EntryStatus.WAITING

    @property
    def is_posted(self) -> bool:
        return self.status == EntryStatus.POSTED

    @property
    def is_for_done_action(self) -> bool:
        """Whether it was written by an action, such as a repair, that declining it would leave in place."""
        return bool(self.action) and self.other_purse_id is None

    @property
    def approve_url(self) -> str:
        """A requested action is approved by the feature that does it, which its cause names."""
        route = f"entry-approve-{self.cause_type}" if self.requested_action else "entry-approve"
        return reverse(route, args=[self.purse_id, self.key])
