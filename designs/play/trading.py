"""Buying and selling vessels. Both are logged, so undo takes back the vessel and the money together."""

from copy import copy
from typing import Any

from django.db import transaction

from designs.access import PlayAccess, ShipAccess
from designs.common.amounts import format_credits
from designs.common.refusals import Refused
from designs.models import LedgerEntry, Vessel
from designs.play import services
from designs.play.actions import log_action, save_action, single_log_line
from designs.play.locks import find_if_unmoved, lock_encounters, lock_vessels
from designs.play.payments import Payment, ledger_action
from designs.services import ledger
from rules.play.resale import purchase_price

_PURCHASE = "Purchase"
_SALE = "Sale"


@transaction.atomic
def buy(
    access: PlayAccess, ship: ShipAccess, payment: Payment, **commission: Any
) -> tuple[list[Vessel], LedgerEntry | None]:
    vessels = services.commission(access, ship, **commission)
    # Only now, since commissioning locks the design, which makes a double tap wait its turn.
    payment.require_unpaid(access)
    first = vessels[0]
    price = purchase_price(first.calculation()) * len(vessels)
    if not price and services.must_pay(access, first.rule_system):
        raise Refused("Its price is 0, and only a GM can commission a vessel without paying.")
    what = f"{len(vessels)} vessels" if len(vessels) > 1 else "a vessel"
    log_lines = single_log_line(first, f"Bought {what} for {format_credits(price)}.")
    # Logged as if they had come out of retirement, which is where undo then puts them.
    as_before = {copy(vessel): {"retired": False} for vessel in vessels}
    for vessel in as_before:
        vessel.retired = True
    action = log_action(access, first, _PURCHASE, log_lines, as_before, encounter_id=None)
    return vessels, payment.pay(access, price, f"Bought {what}", first, action)


@transaction.atomic
def sell(access: PlayAccess, vessel: Vessel, payment: Payment, price: int) -> LedgerEntry | None:
    """The vessel is retired, and keeps its log."""
    lock_encounters(vessel.campaign_id, vessel.encounter_id)
    fresh = find_if_unmoved(vessel, lock_vessels(None, vessel.pk))
    payment.require_unpaid(access)
    if fresh is None or fresh.encounter_id:
        raise Refused("Take it out of its encounter before you sell it.")
    if fresh.retired:
        raise Refused("Only a vessel that is in service can be sold.")
    log_lines = single_log_line(fresh, f"Sold for {format_credits(price)}.")
    action = save_action(access, fresh, _SALE, log_lines, {fresh: {"retired": True}})
    return ledger.receive(
        access.member, payment.purse, price, "Sold a vessel", key=payment.key, cause=fresh, action=ledger_action(action)
    )


def require_not_traded_away(access: PlayAccess, vessel: Vessel) -> None:
    """A vessel that was turned into money can't simply return to service."""
    for action in vessel.play_actions.filter(title__in=(_PURCHASE, _SALE)):
        # A control may have the same title, since some are named after the ship's parts.
        if "retired" not in action.before.get(vessel.pk.hex, {}):
            continue
        is_given_up = action.undone if action.title == _PURCHASE else not action.undone
        if is_given_up and not access.is_gm:
            raise Refused("It was sold, or its purchase was undone. Only a GM can return it to service.")
