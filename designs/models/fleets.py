import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from rules.engine.system import AnySystem
from rules.systems import SYSTEMS


class Fleet(models.Model):
    """In a campaign it draws on the campaign's ships; outside one, on its owner's."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="fleets")
    campaign = models.ForeignKey("designs.Campaign", models.SET_NULL, null=True, related_name="fleets")
    hidden = models.BooleanField(default=False)
    name = models.CharField(max_length=100)
    # One system a fleet, because credits and points don't add up.
    system = models.CharField(max_length=32)
    budget = models.TextField(blank=True, help_text="As an exact fraction.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-created", "id")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("fleet", args=[self.id])

    @property
    def rule_system(self) -> AnySystem:
        return SYSTEMS[self.system]


class FleetShip(models.Model):
    fleet = models.ForeignKey(Fleet, models.CASCADE, related_name="ships")
    design = models.ForeignKey("designs.Design", models.CASCADE, related_name="fleet_places")
    quantity = models.PositiveIntegerField()

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=("fleet", "design"), name="one_place_in_a_fleet"),)

    def __str__(self) -> str:
        return f"{self.quantity:,} × {self.design}"
