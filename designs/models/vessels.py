import uuid
from fractions import Fraction
from functools import cache, partial
from typing import Any, cast

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse

from rules.engine.system import AnySystem
from rules.models import Edition
from rules.play.action_context import VesselState, Visibility
from rules.play.crew import Crew, Person, Station
from rules.play.row_keys import legacy_key_map
from rules.reader import read_ship
from rules.store.editions import edition_tables
from rules.systems import SYSTEMS

MAX_NAME_LENGTH = 100
# Players see only this of an action that a GM did and undid, since it may have revealed a secret.
UNDONE_BY_GM_TITLE = "Something that the GM took back"
AnyVesselState = VesselState[Any, Any]


class PlayRecord(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    system = models.CharField(max_length=32)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="%(class)ss")
    campaign = models.ForeignKey("designs.Campaign", models.SET_NULL, null=True, related_name="%(class)ss")
    created = models.DateTimeField(auto_now_add=True)
    # Open pages poll these. The second skips the changes that players can't see.
    version = models.PositiveBigIntegerField(default=1)
    players_version = models.PositiveBigIntegerField(default=1)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def rule_system(self) -> AnySystem:
        return SYSTEMS[self.system]


class EncounterQuerySet(models.QuerySet["Encounter"]):
    def mark_changed(self, *, for_players: bool) -> None:
        self.update(version=models.F("version") + 1, players_version=models.F("players_version") + int(for_players))


class Encounter(PlayRecord):
    """Vessels of one system that share a clock, and can act on each other."""

    # The ticks, turns or rounds gone by.
    clock = models.PositiveIntegerField(default=0)
    # The token of the form that last deployed a fleet here, so that a double tap deploys it once.
    last_deployment = models.UUIDField(null=True, editable=False)

    # An encounter that is over has no vessels, and is kept for its log.
    ended = models.DateTimeField(null=True)
    final_vessels = models.ManyToManyField("designs.Vessel", related_name="+", help_text="Those in it at its end.")
    ended_in_view = models.BooleanField(default=False, help_text="The players knew of it when it ended.")

    objects = EncounterQuerySet.as_manager()

    class Meta:
        ordering = ("-created", "name", "id")

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.id])


class Vessel(PlayRecord):
    """One built hull. It holds a copy of its revision, so it outlasts its design."""

    number = models.PositiveIntegerField(default=0, help_text="Among its sisters, to sort by.")
    design = models.ForeignKey("designs.Design", models.SET_NULL, null=True, related_name="vessels")
    revision = models.PositiveIntegerField()
    file = models.JSONField()
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    # The production run that it came out of.
    entry = models.ForeignKey("designs.ProjectLogEntry", models.SET_NULL, null=True, related_name="vessels")

    encounter = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="vessels")
    player_controlled = models.BooleanField(help_text="The players see and run it. Otherwise it is the GM's.")
    # Visibility values: what the players see of a GM's vessel, and what their best scan of it has read.
    revealed = models.PositiveSmallIntegerField(default=0)
    sensed = models.PositiveSmallIntegerField(default=0)
    retired = models.BooleanField(default=False)

    state = models.JSONField(default=dict)
    # Each item's `name`, and its `tons` as exact text. As a column, it is undone like any other change in play.
    cargo = models.JSONField(default=list)
    # The vessel in whose hangar it has a place. It is docked there whenever it is in no encounter.
    carrier = models.ForeignKey("self", models.SET_NULL, null=True, related_name="craft")

    class Meta:
        ordering = ("-player_controlled", "created", "number", "id")

    def get_absolute_url(self) -> str:
        return reverse("vessel", args=[self.id])

    @property
    def players_visibility(self) -> Visibility:
        return Visibility.EVERYTHING if self.player_controlled else Visibility(self.revealed)

    def calculation(self) -> Any:
        return self.rule_system.calculate(read_ship(self.file), edition_tables(self.edition_id))

    def _crew(self) -> Crew:
        """For many vessels, prefetch `crew_assignments`."""
        is_open = self.players_visibility is Visibility.EVERYTHING
        posts: dict[tuple[Station, str], Person] = {}
        for each in self.crew_assignments.all():
            posts[cast(Station, each.station), each.weapon] = each.member.as_person(players_are_reading=is_open)
        return Crew(posts)

    @property
    def cargo_items(self) -> dict[str, Fraction]:
        """Tons by name, in the order of loading."""
        return {item["name"]: Fraction(item["tons"]) for item in self.cargo}

    def craft_in_service(self) -> "models.QuerySet[Vessel]":
        """Those with a place in its hangar. A place lapses while either is retired, or they are on different sides."""
        if self.retired:
            return Vessel.objects.none()
        return Vessel.objects.filter(carrier=self.pk, retired=False, player_controlled=self.player_controlled)

    def _load_craft(self, *, for_players: bool) -> list[Any]:
        craft = list(self.craft_in_service())
        if for_players:
            craft = [each for each in craft if each.players_visibility is Visibility.EVERYTHING]
        states = (each.load_state() for each in craft)
        return [state.ship for state in states if not self.rule_system.play.vitals(state).is_destroyed]

    def load_state(self, *, for_players: bool = False) -> AnyVesselState:
        """`for_players` leaves out the craft that players don't fully see, whose mass would give them away."""
        play = self.rule_system.play
        state = play.state_type.model_validate(self.state)
        vessel_state = VesselState(self.id.hex, self.calculation(), state, is_hidden=not self.players_visibility)
        vessel_state.crew = self._crew()
        vessel_state.player_controlled = self.player_controlled
        vessel_state.in_encounter = self.encounter_id is not None
        vessel_state.cargo_tons = sum(self.cargo_items.values())
        vessel_state.load_craft = cache(partial(self._load_craft, for_players=for_players))
        # Refits by version 0.1.0 left states that don't fit their ships, here and in what undo puts back.
        play.fit_state_to_ship(vessel_state, legacy_key_map(play.row_lists(vessel_state.ship)))
        return vessel_state


@receiver(pre_delete, sender=Vessel)
def _leave_encounter(instance: Vessel, **signal: Any) -> None:
    """A vessel is deleted with its owner's account."""
    if instance.encounter_id:
        Encounter.objects.filter(pk=instance.encounter_id).mark_changed(for_players=bool(instance.players_visibility))


class PlayAction(models.Model):
    """One action in the log of each vessel that it touched."""

    # Pages use this, since the ids would count the GM's hidden actions.
    token = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    # Null where the clock moved.
    vessel = models.ForeignKey(Vessel, models.CASCADE, null=True, related_name="+")
    vessels = models.ManyToManyField(Vessel, related_name="play_actions")
    encounter = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="play_actions")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    by_gm = models.BooleanField()
    is_public = models.BooleanField(help_text="Anyone who sees the vessel sees this happen, as with a jump.")
    title = models.TextField()
    log_lines = models.JSONField()
    # What undoing it puts back: for each vessel's id, the columns that changed.
    before = models.JSONField(encoder=DjangoJSONEncoder)
    time_passed = models.PositiveIntegerField(default=0)
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return self.title
