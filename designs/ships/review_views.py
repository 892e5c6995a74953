"""Views for submitting, approving and returning a ship, and for waivers."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from designs.access import can_edit_ship, is_gm_of_ship, ship_or_404
from designs.common.refusals import Refused, redirect_back
from designs.ships import review
from designs.ships.forms import ReviewForm


def _posted_review(request: HttpRequest) -> dict[str, Any]:
    form = ReviewForm(request.POST)
    if not form.is_valid():
        raise Refused(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form.cleaned_data


@require_POST
def submit(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, can_edit_ship)
    review.submit(access.design, comment=_posted_review(request)["comment"], by=access.actor)
    messages.success(request, f"“{access.design}” is with the GM.")
    return redirect_back(request, access.design.get_absolute_url())


@require_POST
def approve(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, is_gm_of_ship)
    posted = _posted_review(request)
    review.approve(access.design, version=posted["version"], comment=posted["comment"], by=access.actor)
    return redirect("ship-sheet", design_id)


@require_POST
def send_back(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, is_gm_of_ship)
    review.send_back(access.design, comment=_posted_review(request)["comment"], by=access.actor)
    return redirect("ship-sheet", design_id)


@require_POST
def waive(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, is_gm_of_ship)
    posted = _posted_review(request)
    review.waive(
        access.design, key=posted["error"], reason=posted["comment"], version=posted["version"], by=access.actor
    )
    return redirect("ship-sheet", design_id)


@require_POST
def withdraw_waiver(request: HttpRequest, design_id: UUID) -> HttpResponse:
    access = ship_or_404(request, design_id, is_gm_of_ship)
    review.withdraw_waiver(access.design, key=_posted_review(request)["error"], by=access.actor)
    return redirect("ship-sheet", design_id)
