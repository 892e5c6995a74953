"""The only module that reads or writes a project's secrets. Nothing here changes what players see."""

from collections.abc import Iterable
from uuid import UUID

from designs.models import PendingRoll, Project, ProjectLogEntry
from designs.models.project_secrets import ProjectSecret, SecretPendingRoll
from rules.d6.project.state import GmNotes, Secrets


def _latest_row(project: Project) -> ProjectSecret:
    return ProjectSecret.objects.filter(entry__project=project).latest("entry__number")


def current_secrets(project: Project) -> Secrets:
    return Secrets.model_validate(_latest_row(project).hidden)


def secrets_at(entry: ProjectLogEntry) -> Secrets:
    return Secrets.model_validate(ProjectSecret.objects.get(entry=entry).hidden)


def save_for_entry(entry: ProjectLogEntry, secrets: Secrets, gm_notes: GmNotes) -> None:
    ProjectSecret.objects.create(
        entry=entry, hidden=secrets.model_dump(mode="json"), gm_notes=gm_notes.model_dump(mode="json")
    )


def replace_secrets(project: Project, secrets: Secrets) -> None:
    row = _latest_row(project)
    row.hidden = secrets.model_dump(mode="json")
    row.save(update_fields=["hidden"])


def notes_by_entry(entries: Iterable[ProjectLogEntry]) -> dict[UUID, GmNotes]:
    rows = ProjectSecret.objects.filter(entry__in=[entry.pk for entry in entries]).values_list("entry_id", "gm_notes")
    return {entry_id: GmNotes.model_validate(gm_notes) for entry_id, gm_notes in rows}


def pending_roll(project: Project) -> PendingRoll | None:
    row = SecretPendingRoll.objects.filter(project=project).first()
    return PendingRoll.model_validate(row.data) if row else None


def save_pending_roll(project: Project, pending: PendingRoll) -> None:
    SecretPendingRoll.objects.create(project=project, data=pending.model_dump(mode="json"))


def delete_pending_roll(project: Project) -> None:
    SecretPendingRoll.objects.filter(project=project).delete()
