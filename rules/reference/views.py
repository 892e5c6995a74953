import re
from typing import cast

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules.engine.custom_rules.tables import TablesWithRules
from rules.engine.system import AnySystem
from rules.models import Edition
from rules.reference.chapter import Chapter
from rules.reference.placeholders import placeholders
from rules.store.editions import core_edition_id, core_edition_ids, edition_tables
from rules.store.rows import table_models
from rules.systems import SYSTEMS


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    editions = core_edition_ids()
    systems = [(system, placeholders(edition_tables(editions[key]))) for key, system in SYSTEMS.items()]
    return render(request, "rules/index.html", {"systems": systems})


@require_safe
def system_rules(request: HttpRequest, system_key: str) -> HttpResponse:
    system = SYSTEMS.get(system_key)
    if system is None:
        raise Http404
    current = core_edition_id(system)
    edition_id = request.GET.get("edition") or current
    is_current = edition_id == current
    if not (is_current or _is_stored(system, edition_id)):
        raise Http404
    tables = cast(TablesWithRules, edition_tables(edition_id))
    chapter = Chapter(system, tables, _edit_links(request, system) if is_current else {})
    context = {
        "system": system,
        "systems": SYSTEMS.values(),
        "edition_id": edition_id,
        "is_current": is_current,
        "placeholders": placeholders(tables),
        "text": chapter.render(),
        "contents": chapter.contents,
    }
    return render(request, "rules/system.html", context)


def _is_stored(system: AnySystem, edition_id: str) -> bool:
    # PostgreSQL raises on a NUL character, so only what could be a hash is looked up.
    is_hash = bool(re.fullmatch("[0-9a-f]{64}", edition_id))
    return is_hash and Edition.objects.filter(pk=edition_id, system=system.key).exists()


def _edit_links(request: HttpRequest, system: AnySystem) -> dict[str, str]:
    """The URL of the admin's list for each table that this user may open there."""
    user = request.user
    if not user.is_staff:
        return {}
    links = {}
    for table, model in table_models(system).items():
        app = model._meta.app_label
        name = model._meta.model_name
        if user.has_perm(f"{app}.change_{name}") or user.has_perm(f"{app}.view_{name}"):
            links[table] = reverse(f"admin:{app}_{name}_changelist")
    return links
