"""The GM's buttons, and a project's settings."""

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from designs.access import project_gm, project_manager, project_or_404
from designs.common.form_fields import cleaned_data_or_refuse
from designs.common.refusals import Refused
from designs.engineering import services, step_services
from designs.engineering.forms import FlawForm, ProjectSettingsForm, VersionForm, WildDieRulingForm
from designs.engineering.saving import lock_project
from designs.engineering.views import base_context
from designs.models import MAX_NAME_LENGTH
from rules.d6.project.flaws import from_row
from rules.d6.project.state import HiddenFlaw
from rules.engine.rolling import NotAllowed


@require_POST
def rule_on_wild_die(request: HttpRequest, project_id: UUID) -> HttpResponse:
    access = project_or_404(request, project_id, project_gm)
    cleaned = cleaned_data_or_refuse(WildDieRulingForm(request.POST))
    seen = cleaned["step"], cleaned["version"]
    try:
        if cleaned["ruling"] == "discard":
            step_services.discard_roll(access, seen=seen)
        else:
            step_services.rule_on_wild_die(access, cleaned["ruling"], seen=seen, highest=cleaned["highest"])
    except NotAllowed as error:
        messages.error(request, str(error))
    return redirect(access.project)


@require_POST
def undo(request: HttpRequest, project_id: UUID) -> HttpResponse:
    access = project_or_404(request, project_id, project_gm)
    title = step_services.undo(access, cleaned_data_or_refuse(VersionForm(request.POST))["version"])
    messages.success(request, f"Undone: {title}.")
    return redirect(access.project)


@require_POST
def edit_flaws(request: HttpRequest, project_id: UUID) -> HttpResponse:
    project = project_or_404(request, project_id, project_gm).project
    try:
        if "remove" in request.POST:
            services.remove_flaw(project, request.POST["remove"])
        elif "row" not in request.POST:
            services.add_flaw(project, HiddenFlaw(**cleaned_data_or_refuse(FlawForm(request.POST))))
        elif row := project.basis.tables.flaws.get(request.POST["row"]):
            services.add_flaw(project, from_row(row))
        else:
            raise Refused("The flaw table has no such row.")
    except NotAllowed as error:
        messages.error(request, str(error))
    return redirect(project)


@require_POST
def reveal(request: HttpRequest, project_id: UUID) -> HttpResponse:
    access = project_or_404(request, project_id, project_gm)
    services.show_to_players(access)
    return redirect(access.project)


@require_POST
def update_rules(request: HttpRequest, project_id: UUID) -> HttpResponse:
    access = project_or_404(request, project_id, project_gm)
    services.update_rules(access)
    messages.success(request, "The steps to come follow the current rules.")
    return redirect(access.project)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def settings(request: HttpRequest, project_id: UUID) -> HttpResponse:
    access = project_or_404(request, project_id, project_manager)
    form = ProjectSettingsForm(None, access)
    if request.method == "POST":
        with transaction.atomic():
            lock_project(access.project)
            if (form := ProjectSettingsForm(request.POST, access)).is_valid():
                services.configure(access, **form.cleaned_data)
                return redirect(access.project)
    context = base_context(access, "settings") | {"form": form, "max_name_length": MAX_NAME_LENGTH}
    return render(request, "engineering/settings.html", context)


@require_POST
def delete(request: HttpRequest, project_id: UUID) -> HttpResponse:
    access = project_or_404(request, project_id, project_gm)
    campaign_id = access.project.campaign_id
    services.delete(access)
    messages.success(request, f"Deleted the project “{access.project}”. Its ship is untouched.")
    return redirect("campaign-projects", campaign_id) if campaign_id else redirect("my-projects")
