"""Locking and saving a project. Every write goes through here, to keep its log, secrets and version consistent."""

from django.http import Http404

from designs.access.campaign_locks import lock_campaign_shared_if_exists
from designs.common.refusals import Refused
from designs.engineering import gm_secrets
from designs.models import Design, Event, Project, ProjectLogEntry
from rules.d6.project.state import StepResult
from shipyard.accounts.models import User

MAX_ENTRIES = 1000


def lock_project(project: Project) -> Project:
    lock_campaign_shared_if_exists(project.campaign_id)
    # Writing a project or its vessels locks their ship on commit, and ships come before projects in the lock order.
    if project.design_id:
        list(Design.objects.select_for_update().filter(pk=project.design_id).values_list("pk"))
    try:
        project.refresh_from_db(from_queryset=Project.objects.select_for_update())
    except Project.DoesNotExist:
        raise Http404 from None
    return project


def require_version(project: Project, version: int) -> None:
    if project.version != version:
        raise Refused("The project changed after you opened this page, so nothing was done. Look it over again.")


def save_visible_change(project: Project) -> None:
    project.version += 1
    project.save()


def last_entry(project: Project) -> ProjectLogEntry:
    return project.entries.latest("number")


def write_entry(project: Project, result: StepResult, *, actor_id: int | None, sent_from: int) -> ProjectLogEntry:
    number = project.entries.count() + 1
    if number > MAX_ENTRIES:
        raise Refused(f"A project's log holds {MAX_ENTRIES:,} entries. Start a variant to carry on.")
    project.progress_data = result.progress.model_dump(mode="json")
    entry = project.entries.create(
        number=number,
        actor_id=actor_id,
        sent_from=sent_from,
        report_data=result.report.model_dump(mode="json"),
        progress_data=project.progress_data,
    )
    gm_secrets.save_for_entry(entry, result.secrets, result.gm_notes)
    save_visible_change(project)
    return entry


def record_on_project(project: Project, actor: User, verb: str, detail: str = "") -> None:
    """Adds a line to the campaign's feed. Only GMs see the lines about a hidden project."""
    if project.campaign_id:
        Event.objects.create(
            campaign_id=project.campaign_id,
            actor=actor,
            verb=f"{verb} the project “{project}”",
            project=project,
            detail=detail,
            gm_only=project.hidden,
        )
