"""The admin's history of core editions. It reads saved ships, so it can't live in the rules package."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.auth import get_permission_codename
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from designs.access import require_account, system_or_404
from designs.common.refusals import Refused
from designs.house_rules.impact import MAX_SHIPS_CHECKED, impact_of_core
from designs.house_rules.views import impact_context
from rules.engine.system import AnySystem
from rules.house.changes import InvalidTables, content_of, validate_tables
from rules.house.differences import RowDifference, differences
from rules.models import Publication
from rules.store.editions import core_edition_id, core_tables, edition_tables, lock_tables
from rules.store.history import restore_edition, restored_content
from rules.store.rows import table_models
from rules.store.signals import core_tables_changed

_EDITIONS_PER_PAGE = 20
_may_read_history = permission_required("rules.view_publication", raise_exception=True)


def _may_restore(request: HttpRequest, system: AnySystem) -> bool:
    codes = (get_permission_codename("change", model._meta) for model in table_models(system).values())
    return require_account(request).has_perms([f"{system.key}.{code}" for code in codes])


def _what_changed(system: AnySystem, publication: Publication) -> list[RowDifference]:
    if publication.previous_id is None:
        return []
    before = content_of(edition_tables(publication.previous_id))
    after = content_of(edition_tables(publication.edition_id))
    return differences(system, before, after)


@require_safe
@_may_read_history
def history(request: HttpRequest, system_key: str) -> HttpResponse:
    system = system_or_404(system_key)
    publications = Publication.objects.filter(system=system.key).select_related("author")
    page = Paginator(publications, _EDITIONS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        **admin.site.each_context(request),
        "title": f"{system.name}: history of editions",
        "system": system,
        "page": page,
        "entries": [(publication, _what_changed(system, publication)) for publication in page],
    }
    return render(request, "admin/edition_history.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@_may_read_history
def edition(request: HttpRequest, system_key: str, number: int) -> HttpResponse:
    system = system_or_404(system_key)
    publication = get_object_or_404(Publication, system=system.key, pk=number)
    if request.method == "POST":
        _restore(request, system, publication)
        return redirect("edition-history", system.key)
    content = restored_content(system, publication.edition_id)
    context: dict[str, Any] = {
        **admin.site.each_context(request),
        "title": f"{system.name}: edition {publication.edition_id[:8]}",
        "system": system,
        "publication": publication,
        "changed": _what_changed(system, publication),
        "current_id": core_edition_id(system),
        "restore_changes": differences(system, content_of(core_tables(system)), content),
        "may_restore": _may_restore(request, system),
        "max_checked": MAX_SHIPS_CHECKED,
    }
    try:
        tables = validate_tables(system, content)
    except InvalidTables as invalid:
        context["restore_error"] = str(invalid)
    else:
        if require_account(request).has_perm("designs.view_design"):
            context |= impact_context(request, impact_of_core(system, tables))
    return render(request, "admin/edition.html", context)


@transaction.atomic
def _restore(request: HttpRequest, system: AnySystem, publication: Publication) -> None:
    if not _may_restore(request, system):
        raise PermissionDenied
    if lock_tables(system).edition_id == request.POST.get("current"):
        try:
            restore_edition(system, publication.edition_id, author_id=require_account(request).pk)
        except InvalidTables as invalid:
            raise Refused(f"That edition can't hold the rows that were added since. {invalid}") from None
    # After the first click of a double click, there is nothing left to go back from.
    elif differences(system, content_of(core_tables(system)), restored_content(system, publication.edition_id)):
        raise Refused("The tables changed after you opened that page, so nothing was done. Look it over again.")
    messages.success(request, f"New {system.name} ships use the tables of edition {publication.edition_id[:8]} again.")
    core_tables_changed.send(Publication, request=request, system=system)
