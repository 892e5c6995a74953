"""Changes to a fleet. Callers check permission, through designs.access."""

from fractions import Fraction

from django.db import transaction
from django.http import Http404

from designs.access import FleetAccess, can_be_hidden, can_hide_from_players
from designs.access.campaign_locks import lock_campaign_shared, lock_campaign_shared_if_exists
from designs.common.amounts import format_price
from designs.common.refusals import Refused
from designs.fleets.feed import record_on_fleet, record_quantity
from designs.fleets.totals import budget_of, visible_fleet_ships
from designs.models import Design, Fleet, Membership
from designs.services import quotas, ship_saving
from shipyard.accounts.models import User

MAX_FLEETS = 100
MAX_DESIGNS = 200


def lock_fleet(access: FleetAccess, design: Design | None = None) -> Fleet:
    """Reloads the fleet and locks it until the transaction ends. `design` is a ship whose quantity will change."""
    lock_campaign_shared_if_exists(access.fleet.campaign_id)
    if design:
        ship_saving.lock_design(design)
    try:
        access.fleet.refresh_from_db(from_queryset=Fleet.objects.select_for_update())
    except Fleet.DoesNotExist:
        raise Http404 from None
    return access.fleet


def _as_text(budget: Fraction | None) -> str:
    return "" if budget is None else str(budget)


@transaction.atomic
def create(owner: User, member: Membership | None, *, name: str, system: str, budget: Fraction | None = None) -> Fleet:
    """A GM's fleet starts hidden from the players."""
    lock_campaign_shared(member.campaign_id if member else None)
    quotas.FLEETS.require_room(owner)
    campaign = member.campaign if member else None
    # Counted for each person, so that the limit tells nobody of a hidden fleet.
    if Fleet.objects.filter(owner=owner, campaign=campaign).count() >= MAX_FLEETS:
        raise Refused(f"You can have {MAX_FLEETS} fleets here. Delete one first.")
    hidden = can_hide_from_players(member)
    fleet = Fleet.objects.create(
        owner=owner, campaign=campaign, hidden=hidden, name=name, system=system, budget=_as_text(budget)
    )
    record_on_fleet(FleetAccess(owner, fleet, member), f"formed the fleet “{fleet}”")
    return fleet


@transaction.atomic
def rename(access: FleetAccess, name: str) -> None:
    if (old_name := lock_fleet(access).name) != name:
        access.fleet.name = name
        access.fleet.save(update_fields=["name"])
        record_on_fleet(access, f"renamed the fleet “{old_name}” to “{name}”")


@transaction.atomic
def set_budget(access: FleetAccess, budget: Fraction | None) -> None:
    if budget_of(fleet := lock_fleet(access)) != budget:
        fleet.budget = _as_text(budget)
        fleet.save(update_fields=["budget"])
        amount = "none" if budget is None else format_price(budget, fleet.rule_system)
        record_on_fleet(access, f"set the budget of the fleet “{fleet}” to {amount}")


@transaction.atomic
def set_hidden(access: FleetAccess, *, hidden: bool) -> None:
    if (fleet := lock_fleet(access)).hidden == hidden:
        return
    if hidden and not can_be_hidden(fleet):
        raise Refused("Only a GM's fleet can be hidden.")
    fleet.hidden = hidden
    fleet.save(update_fields=["hidden"])
    record_on_fleet(access, f"{'hid' if hidden else 'revealed'} the fleet “{fleet}”")


@transaction.atomic
def delete(access: FleetAccess) -> None:
    record_on_fleet(access, f"deleted the fleet “{lock_fleet(access)}”")
    access.fleet.delete()


@transaction.atomic
def add_ship(access: FleetAccess, design: Design, quantity: int) -> None:
    fleet = lock_fleet(access, design)
    if design.campaign_id != fleet.campaign_id and fleet.campaign_id:
        raise Refused("This ship has just left the campaign.")
    fleet_ships = visible_fleet_ships(access)
    if fleet_ship := fleet_ships.filter(design=design).first():
        if fleet_ship.quantity != quantity:
            raise Refused(f"The fleet already has {fleet_ship.quantity:,} of these. Change the number in its list.")
        return
    if fleet_ships.count() >= MAX_DESIGNS:
        raise Refused(f"A fleet can hold {MAX_DESIGNS} different ships. Remove one first.")
    fleet.ships.create(design=design, quantity=quantity)
    record_on_fleet(access, f"added to the fleet “{fleet}”: {quantity:,} ×", design)


@transaction.atomic
def set_quantity(access: FleetAccess, design: Design, quantity: int) -> None:
    fleet_ship = lock_fleet(access, design).ships.filter(design=design).first()
    if fleet_ship is None:
        raise Refused("This ship has been removed from the fleet. Reload the page, and add it again.")
    if fleet_ship.quantity != quantity:
        fleet_ship.quantity = quantity
        fleet_ship.save(update_fields=["quantity"])
        record_quantity(access, design, quantity)


@transaction.atomic
def remove_ship(access: FleetAccess, design: Design) -> int:
    """Returns the quantity that was removed."""
    fleet_ship = lock_fleet(access, design).ships.filter(design=design).first()
    if fleet_ship is None:
        return 0
    fleet_ship.delete()
    record_on_fleet(access, f"removed from the fleet “{access.fleet}”: {fleet_ship.quantity:,} ×", design)
    return fleet_ship.quantity
