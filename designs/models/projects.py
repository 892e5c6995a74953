"""What everyone who sees a project may read. Its secrets are in project_secrets."""

import uuid
from functools import cached_property
from typing import cast

from django.conf import settings
from django.db import models
from django.urls import reverse

from designs.models.vessels import MAX_NAME_LENGTH
from rules.d6.project.basis import ProjectBasis
from rules.d6.project.jobs import SECRET_ROLLS
from rules.d6.project.state import Progress, StepReport, StepRequest, UnpaidLabour
from rules.d6.project.teams import StoredValue, Team
from rules.d6.spec import D6Ship
from rules.d6.system import D6
from rules.d6.tables import D6Tables
from rules.engine.rolling import Roll
from rules.models import Edition
from rules.reader import read_ship
from rules.store.editions import edition_tables

ENGINEERED_SYSTEM = D6.key
GM_STEPS = ("aftermath", "factory", "sell", "reveal", "note")
SECRET_STEPS = SECRET_ROLLS


def d6_tables(edition_id: str) -> D6Tables:
    return cast(D6Tables, edition_tables(edition_id))


class PendingRoll(StoredValue):
    """A step whose Wild Die showed 1, and which waits for the GM's ruling."""

    order: StepRequest
    roll: Roll
    actor_id: int
    # The version of the project that it was sent from.
    sent_from: int
    # The purse that pays once the step is finished.
    purse_id: uuid.UUID | None = None


class SavedPlan(StoredValue):
    """A step that is planned but not yet taken. Its team is in the project's `teams`."""

    step: str
    flaw: int
    by: str
    unpaid_labour: UnpaidLabour = UnpaidLabour()


class Project(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="projects")
    campaign = models.ForeignKey("designs.Campaign", models.SET_NULL, null=True, related_name="projects")
    hidden = models.BooleanField(default=False, help_text="From the campaign's players and viewers.")
    party = models.BooleanField(default=False, help_text="Every player may work on it.")
    open_rolls = models.BooleanField(default=False, help_text="Players make and see the blueprint and fix rolls.")

    # A copy of the revision, so that the project outlasts its ship.
    design = models.ForeignKey("designs.Design", models.SET_NULL, null=True, related_name="projects")
    revision = models.PositiveIntegerField()
    file = models.JSONField()
    ship_edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    base_cost = models.TextField(help_text="In digits, because totals outgrow 64 bits.")
    # The rules that future steps follow.
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    variant_of = models.CharField(max_length=300, blank=True)

    teams = models.JSONField(default=dict)
    # A SavedPlan that is saved and not yet carried out.
    plan = models.JSONField(null=True)
    # A Progress, copied from the newest log entry.
    progress_data = models.JSONField()
    # A PendingRoll that players can see.
    open_pending_roll = models.JSONField(null=True)
    # Counts only the changes that players can see.
    version = models.PositiveIntegerField(default=1)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-created", "name", "id")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("project", args=[self.id])

    @cached_property
    def ship(self) -> D6Ship:
        return cast(D6Ship, read_ship(self.file))

    @property
    def basis(self) -> ProjectBasis:
        return ProjectBasis(self.ship, int(self.base_cost), d6_tables(self.edition_id), bool(self.variant_of))

    @property
    def progress(self) -> Progress:
        return Progress.model_validate(self.progress_data)

    @property
    def saved_plan(self) -> SavedPlan | None:
        return SavedPlan.model_validate(self.plan) if self.plan else None

    def team(self, trade: str) -> Team | None:
        return Team.model_validate(self.teams[trade]) if trade in self.teams else None


class ProjectLogEntry(models.Model):
    """One step in a project's log. The first is the project's start."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    project = models.ForeignKey(Project, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    sent_from = models.PositiveIntegerField(help_text="The project's version, which tells a double click.")
    # A StepReport.
    report_data = models.JSONField()
    progress_data = models.JSONField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-number",)
        constraints = (models.UniqueConstraint(fields=("project", "number"), name="one_entry_a_number"),)

    def __str__(self) -> str:
        return self.report.title

    @cached_property
    def report(self) -> StepReport:
        return StepReport.model_validate(self.report_data)

    @cached_property
    def progress(self) -> Progress:
        return Progress.model_validate(self.progress_data)
