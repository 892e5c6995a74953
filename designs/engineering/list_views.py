"""Lists of projects: a campaign's, one's own, and a ship's, where a new one starts."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from designs.access import (
    campaign_projects,
    can_build_from_ship,
    current_user_or_guest,
    member_or_404,
    own_projects,
    ship_or_404,
)
from designs.common.refusals import Refused
from designs.engineering.forms import StartProjectForm
from designs.engineering.start_services import ProjectScope, start_project, variant_allowances
from designs.engineering.status import summary
from designs.models import MAX_NAME_LENGTH, Design, Project, Revision
from designs.services.revisions import revision_or_404

_PER_PAGE = 20


def _list_context(request: HttpRequest, projects: QuerySet[Project]) -> dict[str, Any]:
    projects = projects.select_related("owner").defer("file")
    page = Paginator(projects, _PER_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "projects": [(project, project.progress, summary(project.progress)) for project in page]}


@require_safe
@never_cache
def my_projects(request: HttpRequest) -> HttpResponse:
    return render(
        request, "engineering/mine.html", _list_context(request, own_projects(current_user_or_guest(request)))
    )


@require_safe
@never_cache
def campaign_project_list(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id)
    context = {"member": member, "tab": "projects", **_list_context(request, campaign_projects(member))}
    return render(request, "engineering/campaign.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ship_projects(request: HttpRequest, design_id: UUID) -> HttpResponse:
    is_post = request.method == "POST"
    access = ship_or_404(request, design_id, can_build_from_ship if is_post else bool)
    design = access.design
    scope = ProjectScope.of(access)
    if not design.can_be_engineered:
        raise Http404
    defaults = {"name": str(design)[:MAX_NAME_LENGTH], "revision": design.revision}
    form = StartProjectForm(request.POST if is_post else defaults | request.GET.dict(), scope)
    context = {
        "access": access,
        "design": design,
        "tab": "projects",
        "form": form if can_build_from_ship(access) else None,
    }
    if form.is_valid() and is_post:
        try:
            project = start_project(
                scope,
                form.cleaned_data["revision"],
                name=form.cleaned_data["name"],
                parent=form.cleaned_data["parent"],
                seen_total=request.POST.get("total", ""),
            )
            return redirect(project)
        except Refused as refusal:
            context["refusal"] = str(refusal)
    if "revision" in form.cleaned_data:
        revision = revision_or_404(access, form.cleaned_data["revision"])
        context |= _preview_context(revision, form.cleaned_data.get("parent"))
    context |= _list_context(request, scope.projects.filter(design=design))
    return render(request, "engineering/start.html", context)


def _preview_context(revision: Revision, parent: Project | Design | None) -> dict[str, Any]:
    allowances = variant_allowances(revision, parent) if parent else []
    return {
        "revision": revision,
        "parent": parent,
        "allowances": allowances,
        "exceeds_allowances": not all(allowance.is_within_limit for allowance in allowances),
    }
