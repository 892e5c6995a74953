"""The forms that buy and sell a vessel."""

from typing import Any, cast
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from designs.access import PlayAccess, ShipAccess, is_vessel_gm, vessel_or_404
from designs.common.form_fields import cleaned_data_or_refuse
from designs.models import Vessel
from designs.play import requested_actions, trading
from designs.play.forms import CommissionForm
from designs.play.payments import NeedsApproval, Payment, Quote
from designs.purses.forms import CreditsField
from designs.purses.payment_form import PaymentForm, payment_message
from designs.services.revisions import revision_or_404
from rules.play.resale import purchase_price, resale_lines


class SaleForm(forms.Form):
    price = CreditsField(label="Agreed price")


def purchase_context(request: HttpRequest, access: PlayAccess, ship: ShipAccess) -> dict[str, Any]:
    """The price follows the count and the revision in the request, where they can be read."""
    payment = PaymentForm(None, access.member, ship.design.rule_system)
    if not payment.purses:
        return {"payment": payment}
    # Commissioning with no purse has a button of its own.
    purse_field = cast(forms.ChoiceField, payment.fields["purse"])
    purse_field.choices = [choice for choice in cast(list[Any], purse_field.choices) if choice[0]]
    form = CommissionForm(request.POST or request.GET, access, ship)
    form.is_valid()
    built = revision_or_404(ship, form.cleaned_data.get("revision") or ship.design.revision)
    each = purchase_price(Vessel(system=built.system, file=built.file, edition_id=built.edition_id).calculation())
    return {"payment": payment, "price": each * (form.cleaned_data.get("count") or 1)}


def buy(request: HttpRequest, access: PlayAccess, ship: ShipAccess, form: CommissionForm) -> list[Vessel]:
    """Returns no vessels if the purchase must wait for a GM."""
    payment = Payment.from_form(PaymentForm(request.POST, access.member, ship.design.rule_system))
    try:
        vessels, entry = trading.buy(access, ship, payment, **form.cleaned_data)
    except NeedsApproval as needed:
        vessels, entry = [], requested_actions.ask_to_buy(access, ship, form.cleaned_data, needed)
    if entry:
        messages.success(request, payment_message(entry))
    return vessels


def sale_context(access: PlayAccess, vessel: Vessel) -> dict[str, Any]:
    payment = PaymentForm(None, access.member, vessel.rule_system, income=True)
    if vessel.retired or not payment.purses:
        return {"sale": None}
    return {"sale": Quote(resale_lines(vessel.load_state(), vessel.rule_system.play)), "payment": payment}


@require_POST
def sell(request: HttpRequest, vessel_id: UUID) -> HttpResponse:
    access, vessel = vessel_or_404(request, vessel_id, is_vessel_gm)
    price = cleaned_data_or_refuse(SaleForm(request.POST))["price"]
    payment = Payment.from_form(PaymentForm(request.POST, access.member, vessel.rule_system, income=True))
    entry = trading.sell(access, vessel, payment, price)
    messages.success(request, f"Sold {vessel}. {payment_message(entry)}")
    return redirect(vessel)
