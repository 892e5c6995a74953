"""Planning a step, with its forecast, and taking it."""

from typing import Any, cast
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from designs.access import ProjectAccess, project_or_404
from designs.common.form_fields import cleaned_data_or_refuse
from designs.common.refusals import Refused
from designs.engineering import step_services
from designs.engineering.break_even import break_even_chart
from designs.engineering.forms import VersionForm
from designs.engineering.payments import StepPaymentForm
from designs.engineering.production_runs import ships_in_stock
from designs.engineering.status import STEP_TITLES
from designs.engineering.step_form import ROLLED_STEPS, STEPS, StepForm
from designs.engineering.views import base_context
from designs.models import SECRET_STEPS
from designs.purses.payment_form import payment_message
from designs.purses.spending_requests import approve_action
from rules.d6.project.forecast import forecast
from rules.d6.project.state import StepName
from rules.d6.project.step_order import NOTHING_TO_SELL, why_unavailable
from rules.engine.display import chance
from rules.engine.rolling import NotAllowed
from shipyard.htmx import HtmxRequest

_RULES_ANCHORS = {"flight": "flaws", "factory": "production", "produce": "production", "sell": "production"}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def step(request: HtmxRequest, project_id: UUID, name: str) -> HttpResponse:
    """Only the buttons `take` and `save` change anything. Any other POST asks for the forecast."""
    if name not in STEPS:
        raise Http404
    step = cast(StepName, name)
    access = project_or_404(request, project_id, lambda access: access.can_plan(step))
    posted = request.POST.dict() if request.method == "POST" else None
    is_taking = "take" in request.POST
    is_saving = "save" in request.POST
    if is_taking and not access.can_take(step):
        raise PermissionDenied
    version = access.project.version if posted is None else cleaned_data_or_refuse(VersionForm(posted))["version"]
    if is_taking and step_services.is_repeat(access, step, version):
        messages.success(request, "That was sent twice, and is done once.")
        return redirect(access.project)
    reason = why_unavailable(step, access.project.progress)
    if step == "sell" and not ships_in_stock(access.project):
        reason = NOTHING_TO_SELL
    if reason and not request.htmx:
        messages.error(request, reason)
        return redirect(access.project)
    form = StepForm(posted, access, step, request.GET.dict())
    payment = StepPaymentForm(posted, access, step)
    refusal = ""
    if (is_taking or is_saving) and not any(form.field_errors()):
        try:
            _take_or_save(request, access, form, payment, version)
            return redirect(access.project)
        except (NotAllowed, Refused) as error:
            refusal = str(error)
            plan = access.project.saved_plan
            if version != access.project.version and plan and plan.step == step:
                refusal = f"Nothing was done: {plan.by} has just saved a plan, which this page now shows."
                typed_dice = {name: request.POST.get(name, "") for name in form.dice_names}
                form = StepForm(None, access, step, typed_dice)
            version = access.project.version
    context = base_context(access, "log") | _forecast_context(access, form)
    context |= {"payment": payment, "refusal": refusal, "version": version}
    context["only_asks"] = payment.only_asks(access.project, form.step_request() if "forecast" in context else None)
    template = "engineering/forecast_changed.html" if request.htmx.target == "forecast" else "engineering/step.html"
    return render(request, template, context)


@require_POST
def approve_step(request: HttpRequest, purse_id: UUID, key: UUID) -> HttpResponse:
    return approve_action(request, purse_id, key, "project", step_services.take_requested_step)


def _take_or_save(
    request: HttpRequest, access: ProjectAccess, form: StepForm, payment: StepPaymentForm, version: int
) -> None:
    step_request = form.step_request()
    cleaned = form.cleaned_data
    if "take" in request.POST:
        if cleaned.get("wild_one") and cleaned.get("dice") is None:
            raise NotAllowed(
                "You ticked a Wild Die of 1, so type the roll too, or untick it to have it rolled for you."
            )
        waiting = step_services.submit_step(
            access,
            step_request,
            version,
            cleaned.get("dice"),
            wild_one=bool(cleaned.get("wild_one")),
            payer=payment.payer(),
        )
        if waiting:
            messages.success(request, payment_message(waiting))
    elif step_request.team:
        step_services.save_plan(access, step_request, step_request.team, version)
        messages.success(
            request, "The plan is saved." if access.can_take(step_request.step) else "Saved. The GM rolls it."
        )


def _forecast_context(access: ProjectAccess, form: StepForm) -> dict[str, Any]:
    project = access.project
    field_errors = list(form.field_errors())
    rules = reverse("rules:system", args=[project.ship.system], query={"edition": project.edition_id})
    context: dict[str, Any] = {
        "form": form,
        "title": STEP_TITLES[form.step],
        "can_take": access.can_take(form.step),
        "is_rolled": form.step in ROLLED_STEPS,
        "is_secret": form.step in SECRET_STEPS and not project.open_rolls,
        "rule_url": f"{rules}#{_RULES_ANCHORS.get(form.step, 'engineering')}",
        "field_errors": field_errors,
    }
    if field_errors:
        return context
    step_request = form.step_request()
    basis = project.basis
    progress = project.progress
    try:
        step_forecast = forecast(basis, progress, step_request, form.cleaned_data.get("ruling") or "count")
    except NotAllowed as error:
        return context | {"field_errors": [("", str(error))]}
    if form.step in ("factory", "produce"):
        built = progress.produced.get("mass", 0) + (step_request.ships if step_request.way == "mass" else 0)
        context["chart"] = break_even_chart(basis, hired=step_request.hired, built=built)
    return context | {
        "forecast": step_forecast,
        "bars": [
            (outcome, chance(outcome.chance), f"{float(outcome.chance):.2%}")
            for outcome in step_forecast.outcome_chances
        ],
        "needs_waiver": any(not violation.is_waived for violation in step_forecast.violations),
    }
