"""Changes to a project that are not steps. Callers check permission, through designs.access."""

from django.db import transaction

from designs.access import ProjectAccess
from designs.access.rulesets import ruleset_for
from designs.common.refusals import Refused
from designs.engineering import gm_secrets
from designs.engineering.saving import lock_project, record_on_project, save_visible_change
from designs.models import ENGINEERED_SYSTEM, Project
from designs.services.campaign_rules import require_parts
from rules.d6.project.flaws import with_hidden_flaw
from rules.d6.project.state import HiddenFlaw, Secrets
from rules.store.editions import core_edition_ids


def current_edition_id(project: Project) -> str:
    if project.campaign_id is None:
        return core_edition_ids()[ENGINEERED_SYSTEM]
    return ruleset_for(project.campaign_id, ENGINEERED_SYSTEM).edition_id


@transaction.atomic
def configure(access: ProjectAccess, *, name: str, party: bool, open_rolls: bool) -> None:
    project = lock_project(access.project)
    open_rolls = open_rolls if access.is_gm else project.open_rolls
    if open_rolls != project.open_rolls and (project.open_pending_roll or gm_secrets.pending_roll(project)):
        raise Refused("Rule on the waiting roll first.")
    if (name, party, open_rolls) != (project.name, project.party, project.open_rolls):
        project.name = name
        project.party = party
        project.open_rolls = open_rolls
        save_visible_change(project)


@transaction.atomic
def show_to_players(access: ProjectAccess) -> None:
    if (project := lock_project(access.project)).hidden:
        project.hidden = False
        save_visible_change(project)
        record_on_project(project, access.user, "revealed")


@transaction.atomic
def update_rules(access: ProjectAccess) -> None:
    """Future steps follow the current rules. The Base Cost and the log don't change."""
    project = lock_project(access.project)
    if (edition_id := current_edition_id(project)) != project.edition_id:
        require_parts(project.ship, edition_id)
        project.edition_id = edition_id
        save_visible_change(project)
        record_on_project(project, access.user, "changed the rules of")


@transaction.atomic
def delete(access: ProjectAccess) -> None:
    record_on_project(lock_project(access.project), access.user, "deleted")
    access.project.delete()


@transaction.atomic
def add_flaw(project: Project, flaw: HiddenFlaw) -> None:
    progress = lock_project(project).progress
    if not progress.has_blueprints:
        raise Refused("Flaws come with the blueprints. Roll those first, then change what was drawn.")
    gm_secrets.replace_secrets(project, with_hidden_flaw(progress, gm_secrets.current_secrets(project), flaw))


@transaction.atomic
def remove_flaw(project: Project, name: str) -> None:
    flaws = gm_secrets.current_secrets(lock_project(project)).flaws
    gm_secrets.replace_secrets(project, Secrets(flaws=[flaw for flaw in flaws if flaw.name != name]))
