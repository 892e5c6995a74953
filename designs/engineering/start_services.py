"""Starting a project from a revision of a ship, as a new design or as a variant."""

from dataclasses import dataclass
from typing import Self, cast

from django.db import transaction
from django.db.models import QuerySet

from designs.access import ShipAccess, campaign_projects, find_membership, own_designs, own_projects, visible_designs
from designs.common.refusals import Refused
from designs.engineering import gm_secrets
from designs.engineering.saving import record_on_project, write_entry
from designs.models import ENGINEERED_SYSTEM, Design, Membership, Project, Revision, d6_tables
from designs.services import quotas
from designs.services.campaign_rules import require_buildable
from designs.services.revisions import revision_or_404
from designs.services.ship_saving import close_revision, lock_design
from rules.d6.pricing import D6Calculation, calculate
from rules.d6.project.flaws import describe, inherited, plain_flaws
from rules.d6.project.state import GmNotes, Progress, Secrets, StepReport, StepResult
from rules.d6.project.variants import Allowance, allowances
from rules.d6.spec import D6Ship
from rules.engine.display import counted
from rules.engine.input_errors import InvalidInput
from rules.reader import check_parts

MAX_PROJECTS = 100
_MAX_PARENT_CHOICES = 200


@dataclass(frozen=True)
class ProjectScope:
    """Where a ship's projects go: its campaign, or else its owner's own list."""

    access: ShipAccess
    member: Membership | None

    @classmethod
    def of(cls, access: ShipAccess) -> Self:
        return cls(access, find_membership(access.user, access.design.campaign_id))

    @property
    def projects(self) -> QuerySet[Project]:
        return campaign_projects(self.member) if self.member else own_projects(self.access.user)

    @property
    def parent_projects(self) -> QuerySet[Project]:
        return self.projects.filter(progress_data__prototype="built")[:_MAX_PARENT_CHOICES]

    @property
    def parent_ships(self) -> QuerySet[Design]:
        """Only a GM may choose a plain ship as the parent, since it passes on no flaws."""
        if self.member and not self.member.is_gm:
            return Design.objects.none()
        ships = visible_designs(self.member) if self.member else own_designs(self.access.user).filter(trashed=None)
        return ships.filter(system=ENGINEERED_SYSTEM).defer("notes", "search_text")[:_MAX_PARENT_CHOICES]


def variant_allowances(revision: Revision, parent: Project | Design) -> list[Allowance]:
    variant = calculate(cast(D6Ship, revision.ship), d6_tables(revision.edition_id))
    return allowances(_calculate_parent(variant, parent), variant)


def _calculate_parent(variant: D6Calculation, parent: Project | Design) -> D6Calculation:
    """Uses the variant's tables if possible, so that a change of prices doesn't count as a change of parts."""
    ship = cast(D6Ship, parent.ship)
    try:
        check_parts(ship, variant.tables)
    except InvalidInput:
        edition_id = parent.ship_edition_id if isinstance(parent, Project) else parent.edition_id
        return calculate(ship, d6_tables(edition_id))
    return calculate(ship, variant.tables)


def _require_startable(scope: ProjectScope, revision: Revision, parent: Project | Design | None) -> None:
    require_buildable(scope.access, revision)
    if not int(revision.total):
        raise Refused("This ship costs nothing yet, so there is nothing to design.")
    quotas.PROJECTS.require_room(scope.access.actor)
    if scope.projects.filter(owner=scope.access.actor).count() >= MAX_PROJECTS:
        raise Refused(f"You can have {MAX_PROJECTS} projects here.")
    allowances_used = variant_allowances(revision, parent) if parent else []
    if broken := [allowance.label for allowance in allowances_used if not allowance.is_within_limit]:
        raise Refused(f"It is too far from “{parent}” to be a variant. See: {', '.join(broken[:5])}.")


@transaction.atomic
def start_project(
    scope: ProjectScope, number: int, *, name: str, parent: Project | Design | None, seen_total: str
) -> Project:
    access = scope.access
    design = lock_design(scope.access.design)
    revision = revision_or_404(access, number)
    if revision.total != seen_total:
        raise Refused(f"The ship changed just now, and its Base Cost is {revision.price}. Start again if that will do.")
    _require_startable(scope, revision, parent)
    if number == design.revision:
        close_revision(design)
    is_hidden_from_players = design.hidden or number < design.players_see_from or bool(parent and parent.hidden)
    project = Project(
        name=name,
        owner=access.actor,
        campaign_id=design.campaign_id,
        hidden=access.is_gm and is_hidden_from_players,
        party=design.party or access.is_gm,
        design=design,
        revision=number,
        file=revision.file,
        ship_edition_id=revision.edition_id,
        edition_id=revision.edition_id,
        base_cost=revision.total,
        variant_of=str(parent or ""),
        progress_data={},
    )
    project.save(force_insert=True)
    write_entry(project, _start_result(project, revision, parent), actor_id=access.actor.pk, sent_from=0)
    record_on_project(project, access.actor, "started")
    return project


def _start_result(project: Project, revision: Revision, parent: Project | Design | None) -> StepResult:
    progress = Progress()
    secrets = Secrets()
    notes = [f"Revision {revision.number} fixes the Base Cost at {revision.price}."]
    if revision.error_count:
        notes.append(f"It breaks {counted(revision.error_count, 'limit')}.")
    if isinstance(parent, Project):
        progress, secrets = inherited(project.basis, parent.progress, gm_secrets.current_secrets(parent))
        project.teams = parent.teams
    if parent:
        notes.append(f"It is a variant of “{parent}”{', and inherits:' if progress.flaws else '.'}")
    report = StepReport(step="start", title="Project started", notes=notes, flaws=plain_flaws(progress.flaws))
    gm_notes = GmNotes(notes=[f"It inherits {describe(secrets.flaws)}."] if secrets.flaws else [])
    return StepResult(progress, secrets, report, gm_notes)
