"""Behind the GM's screen: the only reader and writer of a project's secrets. None of it changes what players see."""

from collections.abc import Iterable
from uuid import UUID

from designs.models import PendingRoll, Project, ProjectLogEntry
from designs.models.project_secrets import HeldRoll, Secret
from rules.d6.project.state import GmNotes, Secrets


def _latest_row(project: Project) -> Secret:
    return Secret.objects.filter(entry__project=project).latest("entry__number")


def current_secrets(project: Project) -> Secrets:
    return Secrets.model_validate(_latest_row(project).hidden)


def secrets_at(entry: ProjectLogEntry) -> Secrets:
    return Secrets.model_validate(Secret.objects.get(entry=entry).hidden)


def save_for_entry(entry: ProjectLogEntry, secrets: Secrets, aside: GmNotes) -> None:
    Secret.objects.create(entry=entry, hidden=secrets.model_dump(mode="json"), aside=aside.model_dump(mode="json"))


def replace_secrets(project: Project, secrets: Secrets) -> None:
    newest = _latest_row(project)
    newest.hidden = secrets.model_dump(mode="json")
    newest.save(update_fields=["hidden"])


def notes_by_entry(entries: Iterable[ProjectLogEntry]) -> dict[UUID, GmNotes]:
    rows = Secret.objects.filter(entry__in=[entry.pk for entry in entries]).values_list("entry_id", "aside")
    return {entry_id: GmNotes.model_validate(aside) for entry_id, aside in rows}


def pending_roll(project: Project) -> PendingRoll | None:
    held = HeldRoll.objects.filter(project=project).first()
    return PendingRoll.model_validate(held.thrown) if held else None


def save_pending_roll(project: Project, thrown: PendingRoll) -> None:
    HeldRoll.objects.create(project=project, thrown=thrown.model_dump(mode="json"))


def delete_pending_roll(project: Project) -> None:
    HeldRoll.objects.filter(project=project).delete()
