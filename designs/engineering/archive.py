"""Projects in an account's download."""

from collections.abc import Iterable, Iterator
from typing import Any

from designs.access import ProjectAccess, campaign_projects, own_projects
from designs.engineering import gm_secrets
from designs.models import Membership
from shipyard.accounts.models import User


def projects_of(user: User, members: Iterable[Membership]) -> Iterator[dict[str, Any]]:
    for member in (None, *members):
        projects = campaign_projects(member).filter(owner=user) if member else own_projects(user)
        for project in projects:
            yield _project(ProjectAccess.of(user, project, member))


def _project(access: ProjectAccess) -> dict[str, Any]:
    project = access.project
    entries = list(access.project.entries.order_by("number"))
    exported = {
        "id": project.id,
        "name": project.name,
        "campaign": project.campaign_id,
        "file": project.file,
        "base_cost": int(project.base_cost),
        "variant_of": project.variant_of,
        "teams": project.teams,
        "progress": project.progress_data,
        "log": [{"time": entry.created, **entry.report_data} for entry in entries],
    }
    if access.is_gm:
        notes = gm_secrets.notes_by_entry(entries)
        exported["for_the_gm"] = {
            "hidden_flaws": gm_secrets.current_secrets(project).model_dump(mode="json")["flaws"],
            "log": [notes[entry.pk].model_dump(mode="json") for entry in entries],
        }
    return exported
