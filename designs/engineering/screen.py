"""Behind the GM's screen: the only reader and writer of a project's secrets. None of it changes what players see."""

from collections.abc import Iterable
from uuid import UUID

from designs.models import PendingRoll, Project, ProjectLogEntry
from designs.models.project_secrets import HeldRoll, Secret
from rules.d6.project.state import Aside, Secrets


def _newest(project: Project) -> Secret:
    return Secret.objects.filter(entry__project=project).latest("entry__number")


def secrets_of(project: Project) -> Secrets:
    return Secrets.model_validate(_newest(project).hidden)


def secrets_at(entry: ProjectLogEntry) -> Secrets:
    return Secrets.model_validate(Secret.objects.get(entry=entry).hidden)


def keep(entry: ProjectLogEntry, secrets: Secrets, aside: Aside) -> None:
    Secret.objects.create(entry=entry, hidden=secrets.model_dump(mode="json"), aside=aside.model_dump(mode="json"))


def rewrite(project: Project, secrets: Secrets) -> None:
    newest = _newest(project)
    newest.hidden = secrets.model_dump(mode="json")
    newest.save(update_fields=["hidden"])


def asides(entries: Iterable[ProjectLogEntry]) -> dict[UUID, Aside]:
    rows = Secret.objects.filter(entry__in=[entry.pk for entry in entries]).values_list("entry_id", "aside")
    return {entry_id: Aside.model_validate(aside) for entry_id, aside in rows}


def held_roll(project: Project) -> PendingRoll | None:
    held = HeldRoll.objects.filter(project=project).first()
    return PendingRoll.model_validate(held.thrown) if held else None


def hold(project: Project, thrown: PendingRoll) -> None:
    HeldRoll.objects.create(project=project, thrown=thrown.model_dump(mode="json"))


def release(project: Project) -> None:
    HeldRoll.objects.filter(project=project).delete()
