import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from rules.engine.system import AnySystem
from rules.play.crew import Person, Specialty
from rules.systems import SYSTEMS

MAX_CREW_NAME_LENGTH = 60
UNNAMED = "Someone unknown"


class CrewMember(models.Model):
    """A person or a droid, in a campaign or private to its owner."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_CREW_NAME_LENGTH)
    system = models.CharField(max_length=32)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="crew_members")
    campaign = models.ForeignKey("designs.Campaign", models.SET_NULL, null=True, related_name="crew_members")
    is_droid = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False, help_text="From the campaign's players and viewers.")
    skills = models.JSONField(default=dict, help_text="Pips or dots, by the skill's key.")
    specialty = models.CharField(max_length=MAX_CREW_NAME_LENGTH, blank=True)
    specialty_skill = models.CharField(max_length=32, blank=True)
    specialty_dots = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ("name", "id")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("crew-member", args=[self.id])

    @property
    def rule_system(self) -> AnySystem:
        return SYSTEMS[self.system]

    def as_person(self, *, players_are_reading: bool = False) -> Person:
        """Players who see a hidden member's vessel get the dice, but no names."""
        is_secret = self.hidden and players_are_reading
        specialty = Specialty("" if is_secret else self.specialty, self.specialty_skill, self.specialty_dots)
        return Person(UNNAMED if is_secret else self.name, self.skills, specialty if specialty.dots else None)


class CrewAssignmentManager(models.Manager["CrewAssignment"]):
    def get_queryset(self) -> models.QuerySet["CrewAssignment"]:
        return super().get_queryset().select_related("member")


class CrewAssignment(models.Model):
    """Who holds one station of a vessel."""

    vessel = models.ForeignKey("designs.Vessel", models.CASCADE, related_name="crew_assignments")
    member = models.ForeignKey(CrewMember, models.CASCADE, related_name="assignments")
    station = models.CharField(max_length=16)
    weapon = models.TextField(blank=True, help_text="The key of a gunner's own weapon.")

    objects = CrewAssignmentManager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("vessel", "station", "weapon"), name="one_holder_of_a_station"),)

    def __str__(self) -> str:
        return f"{self.member}: {self.station}"
