import uuid

from django.db import models


class RecurringCharge(models.Model):
    """A loan, wages or the like. It never changes: what it has posted follows from the campaign's day."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    purse = models.ForeignKey("designs.Purse", models.CASCADE, related_name="recurring_charges")
    name = models.CharField(max_length=100)
    amount = models.BigIntegerField(help_text="Each time. Negative for money out.")
    every_days = models.PositiveIntegerField()
    first_day = models.PositiveIntegerField(help_text="The campaign's day on which it first falls due.")
    payments = models.PositiveIntegerField(null=True, help_text="How many in all. Null if it has no end.")
    secret = models.BooleanField(default=False, help_text="Players see only the amounts that it posts.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("created", "id")

    def __str__(self) -> str:
        return self.name

    def payments_by(self, day: int) -> int:
        """How many have fallen due by the end of this day."""
        count = max(0, (day - self.first_day) // self.every_days + 1)
        return count if self.payments is None else min(count, self.payments)

    def due_day(self, index: int) -> int:
        """The day of a payment, counting payments from 0."""
        return self.first_day + index * self.every_days


class TimeAdvance(models.Model):
    """Days that a GM let pass. The newest one's `to_day` is the campaign's day, which starts at 0."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey("designs.Campaign", models.CASCADE, related_name="time_advances", db_index=False)
    from_day = models.PositiveIntegerField()
    to_day = models.PositiveIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("campaign", "from_day"), name="one_advance_from_a_day"),)

    def __str__(self) -> str:
        return f"Day {self.from_day:,} to day {self.to_day:,}"

    @property
    def days(self) -> int:
        return self.to_day - self.from_day

    @property
    def ledger_action(self) -> str:
        return f"days:{self.pk}"
