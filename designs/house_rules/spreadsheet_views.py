"""Downloading and uploading a rule table: a campaign's for its GMs, and the site's for the admin."""

import json
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.contrib.auth import get_permission_codename
from django.core import signing
from django.core.exceptions import BadRequest, PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designs.access import is_campaign_gm, member_or_404, require_account, ruleset_or_404, system_or_404
from designs.common.downloads import download_response
from designs.house_rules import services
from designs.house_rules.draft import HouseRules
from designs.house_rules.editor_views import editor_url
from designs.house_rules.impact import impact_of_core
from rules.engine.input_errors import InputError, InvalidInput
from rules.engine.system import AnySystem
from rules.engine.tables import Row
from rules.engine.values import MAX_BYTES
from rules.house.changes import InvalidTables, TablesContent, content_of, validate_tables
from rules.house.differences import differences
from rules.spreadsheets.files import write_csv, write_xlsx
from rules.spreadsheets.headings import UploadedTable, read_upload
from rules.spreadsheets.tables import read_system_table, table_as_text
from rules.store.editions import core_edition_id, core_tables, edition_tables, lock_tables
from rules.store.fields import HOUSE_PREFIX
from rules.store.rows import TableRow, table_models
from rules.store.signals import core_tables_changed
from rules.store.uploads import has_rows, write_rows

_MAX_SHIPS_LISTED = 200


def _table_download(system: AnySystem, content: TablesContent, table: str, kind: str) -> HttpResponse:
    if table not in content or kind not in ("csv", "xlsx"):
        raise Http404
    rows = table_as_text(system.tables_type.row_types()[table], content[table])
    body = write_csv(rows) if kind == "csv" else write_xlsx(table, rows)
    return download_response(body, f"{system.key}-{table}", kind)


def _read_uploaded_file(request: HttpRequest, row_type: type[Row]) -> UploadedTable:
    for file in request.FILES.getlist("file"):
        return read_upload(file.read(MAX_BYTES + 1), row_type)
    raise InvalidInput(InputError("", "Choose a file to upload."))


@require_safe
@never_cache
def house_download(request: HttpRequest, campaign_id: UUID, system_key: str, table: str, kind: str) -> HttpResponse:
    """Includes the draft's changes, since an upload goes into the draft."""
    member = member_or_404(request, campaign_id, is_campaign_gm)
    rules = HouseRules.drafted(ruleset_or_404(member, system_key))
    return _table_download(rules.system, rules.content, table, kind)


@require_POST
def house_upload(request: HttpRequest, campaign_id: UUID, system_key: str, table: str) -> HttpResponse:
    member = member_or_404(request, campaign_id, is_campaign_gm)
    ruleset = ruleset_or_404(member, system_key)
    row_type = ruleset.rule_system.tables_type.row_types().get(table)
    if row_type is None:
        raise Http404
    version = ruleset.version
    try:
        upload = _read_uploaded_file(request, row_type)
        services.load_table(ruleset, table, upload)
    except InvalidInput as invalid:
        for text in ("Nothing was loaded.", *map(str, invalid.faults[:8])):
            messages.error(request, text)
        return redirect(editor_url(ruleset, table=table))
    if upload.skipped:
        messages.warning(request, upload.skipped_notice)
    if ruleset.version == version or ruleset.draft is None:
        messages.success(request, "The file changes nothing in this campaign's rules.")
        return redirect(editor_url(ruleset, table=table))
    return redirect("house-rules-preview", campaign_id, system_key)


def _permitted_model(request: HttpRequest, system: AnySystem, table: str, *actions: str) -> type[TableRow]:
    """The table's model, if the user has the permission for any one of `actions`."""
    if (model := table_models(system).get(table)) is None:
        raise Http404
    user = require_account(request)
    codenames = (get_permission_codename(action, model._meta) for action in actions)
    if not any(user.has_perm(f"{system.key}.{codename}") for codename in codenames):
        raise PermissionDenied
    return model


@require_safe
def core_download(request: HttpRequest, system_key: str, table: str, kind: str) -> HttpResponse:
    system = system_or_404(system_key)
    _permitted_model(request, system, table, "view", "change")
    return _table_download(system, content_of(core_tables(system)), table, kind)


@require_http_methods(["GET", "HEAD", "POST"])
def core_upload(request: HttpRequest, system_key: str, table: str) -> HttpResponse:
    system = system_or_404(system_key)
    model = _permitted_model(request, system, table, "change")
    context = {**admin.site.each_context(request), "title": f"{system.name}: upload {model.row_type.plural.lower()}"}
    context |= {"system": system, "table": table}
    try:
        if "previewed" in request.POST:
            _apply(request, system, table)
            return redirect(f"admin:{system.key}_{model._meta.model_name}_changelist")
        if request.method == "POST":
            context |= _preview(request, system, model)
    except InvalidInput as invalid:
        context["upload_errors"] = invalid.faults
    return render(request, "admin/table_upload.html", context)


def _preview(request: HttpRequest, system: AnySystem, model: type[TableRow]) -> dict[str, Any]:
    edition_id = core_edition_id(system)
    table = model.table
    before = content_of(edition_tables(edition_id))
    upload = _read_uploaded_file(request, model.row_type)
    rows = read_system_table(upload, system, before, table, HOUSE_PREFIX)
    rows = {key: row for key, row in rows.items() if row != before[table].get(key)}
    if rows.keys() - before[table].keys():
        _permitted_model(request, system, table, "add")
    after = before | {table: before[table] | rows}
    try:
        tables = validate_tables(system, after)
    except InvalidTables as invalid:
        raise InvalidInput(*(error.as_input_error(after) for error in invalid.errors)) from None
    # Signed, so that what is applied is what was checked here.
    previewed = signing.dumps([edition_id, table, json.dumps(rows)], salt=__name__, compress=True)
    context: dict[str, Any] = {
        "changed": differences(system, before, after),
        "previewed": previewed,
        "skipped_notice": upload.skipped_notice,
    }
    if require_account(request).has_perm("designs.view_design"):
        impact = impact_of_core(system, tables, compared_with=edition_tables(edition_id))
        # One page only, since a link to the next couldn't send the file again.
        page = Paginator(impact.changed_ships[:_MAX_SHIPS_LISTED], _MAX_SHIPS_LISTED).page(1)
        context |= {"impact": impact, "page": page}
    return context


@transaction.atomic
def _apply(request: HttpRequest, system: AnySystem, table: str) -> None:
    try:
        edition_id, signed_table, rows = signing.loads(request.POST["previewed"], salt=__name__)
    except signing.BadSignature:
        raise BadRequest from None
    if table != signed_table:
        raise BadRequest
    rows = json.loads(rows)
    current_id = lock_tables(system).edition_id
    if current_id == edition_id:
        write_rows(system, table, rows, author_id=require_account(request).pk)
    elif not has_rows(system, table, rows):  # It does after the first click of a double click.
        raise InvalidInput(InputError("", "The tables changed after that preview. Upload the file again."))
    messages.success(request, f"The spreadsheet is applied. New {system.name} ships use it.")
    core_tables_changed.send(table_models(system)[table], request=request, system=system)
