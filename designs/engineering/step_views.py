"""Planning a step, with its forecast, and taking it."""

from typing import Any, cast
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from designs.access import ProjectAccess, project_or_404
from designs.common.form_fields import cleaned_data_or_refuse
from designs.common.refusals import Refused
from designs.engineering import step_services
from designs.engineering.break_even import break_even_chart
from designs.engineering.forms import VersionForm
from designs.engineering.status import STEP_TITLES
from designs.engineering.step_form import ROLLED_STEPS, STEPS, StepForm
from designs.engineering.views import base_context
from designs.models import SECRET_STEPS
from rules.d6.project.forecast import forecast
from rules.d6.project.state import StepName
from rules.d6.project.step_order import why_unavailable
from rules.engine.display import chance
from rules.engine.rolling import NotAllowed

_RULES_ANCHORS = {"flight": "flaws", "factory": "production", "produce": "production"}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def step(request: HttpRequest, project_id: UUID, name: str) -> HttpResponse:
    """Only the buttons `take` and `save` change anything. Any other post is asking for the forecast."""
    if name not in STEPS:
        raise Http404
    access = project_or_404(request, project_id, lambda access: access.plans(name))
    step = cast(StepName, name)
    sent = request.POST.dict() if request.method == "POST" else None
    if sent and "take" in sent and not access.takes(step):
        raise PermissionDenied
    version = cleaned_data_or_refuse(VersionForm(sent))["version"] if sent is not None else access.project.version
    if sent and "take" in sent and step_services.is_repeat(access, step, version):
        messages.success(request, "That was sent twice, and is done once.")
        return redirect(access.project)
    reason = why_unavailable(step, access.project.progress)
    is_live = request.headers.get("HX-Target") == "forecast"
    if reason and not request.headers.get("HX-Request"):
        messages.error(request, reason)
        return redirect(access.project)
    form = StepForm(sent, access, step, request.GET.dict())
    refusal = ""
    if sent and ("take" in sent or "save" in sent) and not any(form.faults()):
        try:
            _take_or_save(request, access, form, version)
            return redirect(access.project)
        except (NotAllowed, Refused) as refused:
            refusal = str(refused)
            plan = access.project.saved_plan
            if version != access.project.version and plan and plan.step == step:
                refusal = f"Nothing was done: {plan.by} has just saved a plan, which this page now shows."
                form = StepForm(None, access, step, {name: sent.get(name, "") for name in form.dice_names})
            version = access.project.version
    context = {**base_context(access, "log"), **_forecast_context(access, form), "refusal": refusal, "version": version}
    return render(request, "engineering/parts/forecast.html" if is_live else "engineering/step.html", context)


def _take_or_save(request: HttpRequest, access: ProjectAccess, form: StepForm, version: int) -> None:
    order = form.order()
    given = form.cleaned_data
    if "take" in request.POST:
        if given.get("wild_one") and given.get("dice") is None:
            raise NotAllowed("You ticked a Wild Die of 1, so type the roll too, or untick it to have the app throw.")
        step_services.submit_step(access, order, version, given.get("dice"), wild_one=bool(given.get("wild_one")))
    elif order.team:
        step_services.save_plan(access, order, order.team, version)
        messages.success(request, "The plan is saved." if access.takes(order.step) else "Saved. The GM rolls it.")


def _forecast_context(access: ProjectAccess, form: StepForm) -> dict[str, Any]:
    project = access.project
    faults = list(form.faults())
    rules = reverse("rules:system", args=[project.ship.system], query={"edition": project.edition_id})
    context: dict[str, Any] = {
        "form": form,
        "title": STEP_TITLES[form.step],
        "takes": access.takes(form.step),
        "is_rolled": form.step in ROLLED_STEPS,
        "is_secret": form.step in SECRET_STEPS and not project.open_rolls,
        "rule_url": f"{rules}#{_RULES_ANCHORS.get(form.step, 'engineering')}",
        "faults": faults,
    }
    if faults:
        return context
    order = form.order()
    brief = project.brief
    progress = project.progress
    try:
        ahead = forecast(brief, progress, order, form.cleaned_data.get("ruling") or "count")
    except NotAllowed as impossible:
        return context | {"faults": [("", str(impossible))]}
    if form.step in ("factory", "produce"):
        built = progress.produced.get("mass", 0) + (order.ships if order.way == "mass" else 0)
        context["chart"] = break_even_chart(brief, hired=order.hired, built=built)
    return context | {
        "forecast": ahead,
        "bars": [(each, chance(each.chance), f"{float(each.chance):.2%}") for each in ahead.prospects],
        "needs_waiver": any(not breach.is_waived for breach in ahead.breaches),
    }
