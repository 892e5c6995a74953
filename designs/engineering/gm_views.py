"""The GM's buttons, and a project's settings."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from designs.access import project_manager, project_or_404, projects_gm
from designs.common.form_fields import cleaned_or_refused
from designs.common.refusals import Refused
from designs.engineering import services, stepping
from designs.engineering.forms import FlawForm, RulingForm, SettingsForm, VersionForm
from designs.engineering.logbook import lock
from designs.engineering.views import frame
from designs.models import MAX_NAME_LENGTH
from rules.d6.project.flaws import from_row
from rules.d6.project.state import HiddenFlaw
from rules.engine.rolling import Impossible


@require_POST
def rule(request: HttpRequest, project_id: UUID) -> HttpResponse:
    access, sent = project_or_404(request, project_id, projects_gm), cleaned_or_refused(RulingForm(request.POST))
    seen = sent["step"], sent["version"]
    try:
        if sent["ruling"] == "discard":
            stepping.discard_roll(access, seen=seen)
        else:
            stepping.rule(access, sent["ruling"], seen=seen, highest=sent["highest"])
    except Impossible as impossible:
        messages.error(request, str(impossible))
    return redirect(access.project)


@require_POST
def undo(request: HttpRequest, project_id: UUID) -> HttpResponse:
    access = project_or_404(request, project_id, projects_gm)
    title = stepping.undo(access, cleaned_or_refused(VersionForm(request.POST))["version"])
    messages.success(request, f"Undone: {title}.")
    return redirect(access.project)


@require_POST
def flaws(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = project_or_404(request, project_id, projects_gm).project
    try:
        if "remove" in request.POST:
            services.remove_flaw(project, request.POST["remove"])
        elif "row" not in request.POST:
            services.add_flaw(project, HiddenFlaw(**cleaned_or_refused(FlawForm(request.POST))))
        elif row := project.brief.tables.flaws.get(request.POST["row"]):
            services.add_flaw(project, from_row(row))
        else:
            raise Refused("The flaw table has no such row.")
    except Impossible as impossible:
        messages.error(request, str(impossible))
    return redirect(project)


@require_POST
def reveal(request: HttpRequest, project_id: UUID) -> HttpResponse:
    access = project_or_404(request, project_id, projects_gm)
    services.show_to_players(access)
    return redirect(access.project)


@require_POST
def take_rules(request: HttpRequest, project_id: UUID) -> HttpResponse:
    access = project_or_404(request, project_id, projects_gm)
    services.take_current_rules(access)
    messages.success(request, "The steps to come follow the current rules.")
    return redirect(access.project)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def settings(request: HttpRequest, project_id: UUID) -> HttpResponse:
    access = project_or_404(request, project_id, project_manager)
    form = SettingsForm(None, access)
    if request.method == "POST":
        with transaction.atomic():
            lock(access.project)
            if (form := SettingsForm(request.POST, access)).is_valid():
                services.configure(access, **form.cleaned_data)
                return redirect(access.project)
    context = frame(access, "settings") | {"form": form, "longest_name": MAX_NAME_LENGTH}
    return render(request, "engineering/settings.html", context)


@require_POST
def delete(request: HttpRequest, project_id: UUID) -> HttpResponse:
    access = project_or_404(request, project_id, projects_gm)
    campaign_id = access.project.campaign_id
    services.delete(access)
    messages.success(request, f"Deleted the project “{access.project}”. Its ship is untouched.")
    return redirect("campaign-projects", campaign_id) if campaign_id else redirect("my-projects")
