import secrets
import uuid
from fractions import Fraction

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.engine.system import AnySystem
from rules.models import Edition
from rules.systems import SYSTEMS


def new_token() -> str:
    # Hex, because chat apps treat - and _ as formatting.
    return secrets.token_hex(16)


class Role(models.TextChoices):
    GM = "gm", "GM"
    PLAYER = "player", "Player"
    VIEWER = "viewer", "Viewer"


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=100)
    description = models.TextField(max_length=2000, blank=True)
    # The owner is always a GM, so a campaign always has at least one.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="owned_campaigns")
    free_spending = models.BooleanField(default=False, help_text="Players spend from purses without a GM's approval.")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.id])


class Membership(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=8, choices=Role)
    joined = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("user", "campaign"), name="one_membership"),)

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def can_build(self) -> bool:
        return self.role != Role.VIEWER

    @property
    def is_owner(self) -> bool:
        return self.user_id == self.campaign.owner_id


class InviteQuerySet(models.QuerySet["Invite"]):
    def live(self) -> "InviteQuerySet":
        return self.filter(expires__gt=timezone.now())


class Invite(models.Model):
    """A link that lets people join a campaign. Revoking it deletes the row."""

    token = models.CharField(primary_key=True, max_length=32, default=new_token, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    role = models.CharField(max_length=8, choices=Role)
    creator = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires = models.DateTimeField()
    barred = models.JSONField(default=list, help_text="Users removed or given another role since it was made.")

    objects = InviteQuerySet.as_manager()

    class Meta:
        ordering = ("-expires",)

    def __str__(self) -> str:
        return f"Invite to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])


class Ruleset(models.Model):
    """A campaign's settings and house rules for one system. The row stays when the system is turned off."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rulesets")
    system = models.CharField(max_length=32)
    enabled = models.BooleanField(default=True)
    budget = models.TextField(blank=True, help_text="For new ships, as an exact fraction.")

    # `edition`, which new ships get, is the core edition `base` with the house rules in `changes`.
    base = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    changes = models.JSONField(default=list)
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    past_editions = models.JSONField(default=list)
    # Retired editions: the past ones that a GM has moved every ship off.
    closed_editions = models.JSONField(default=list)
    # The base and changes from before the last draft was applied, for undo.
    previous = models.JSONField(null=True, blank=True)
    # House rules that the GMs are still editing, hidden from players. Null if there are none.
    draft = models.JSONField(null=True, blank=True)
    version = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=("campaign", "system"), name="one_ruleset"),)

    def __str__(self) -> str:
        return self.rule_system.name

    @property
    def rule_system(self) -> AnySystem:
        return SYSTEMS[self.system]

    @property
    def default_budget(self) -> Fraction | None:
        return Fraction(self.budget) if self.budget else None

    def has_used_edition(self, edition_id: str) -> bool:
        return edition_id == self.edition_id or edition_id in self.past_editions

    def has_retired_edition(self, edition_id: str) -> bool:
        return edition_id != self.edition_id and edition_id in self.closed_editions


class Event(models.Model):
    """A line of a campaign's feed. It reads: actor, verb, ship if there is one, detail."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    verb = models.TextField()
    design = models.ForeignKey("designs.Design", models.CASCADE, null=True, related_name="events")
    # The number of the ship's revision that this event began.
    revision = models.PositiveIntegerField(null=True)
    project = models.ForeignKey("designs.Project", models.SET_NULL, null=True, related_name="+")
    detail = models.TextField(blank=True)
    gm_only = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-id",)
        indexes = (models.Index(fields=("campaign", "-id"), name="event_by_campaign"),)

    def __str__(self) -> str:
        return self.verb
