"""The admin's search of every system's core tables."""

from typing import NamedTuple

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from designs.house_rules.draft import HouseRules
from designs.house_rules.search import SearchResult, find_rows
from rules.engine.system import AnySystem
from rules.engine.values import one_line
from rules.store.editions import core_edition_id
from rules.store.rows import table_models
from rules.systems import SYSTEMS

_MAX_QUERY_LENGTH = 200


class LinkedResult(NamedTuple):
    row: SearchResult
    url: str


@require_safe
def search_tables(request: HttpRequest) -> HttpResponse:
    query = one_line(request.GET.get("q", ""))[:_MAX_QUERY_LENGTH]
    found = [(system, _results(request, system, query)) for system in SYSTEMS.values()] if query else []
    context = {
        **admin.site.each_context(request),
        "title": "Search the rule tables",
        "query": query,
        "found": [(system, results) for system, results in found if results],
    }
    return render(request, "admin/table_search.html", context)


def _results(request: HttpRequest, system: AnySystem, query: str) -> list[LinkedResult]:
    """The matching rows of the tables that this user may open."""
    rows = list(find_rows(HouseRules(system, core_edition_id(system), changes=[]), query))
    models = table_models(system)
    results = []
    for table in dict.fromkeys(row.table for row in rows):
        model = models[table]
        if not admin.site.get_model_admin(model).has_view_or_change_permission(request):
            continue
        ids = dict(model._default_manager.values_list("key", "pk"))
        for row in rows:
            if row.table == table:
                url = reverse(f"admin:{system.key}_{model._meta.model_name}_change", args=[ids[row.key]])
                results.append(LinkedResult(row, f"{url}#id_{row.column}" if row.column else url))
    return results
