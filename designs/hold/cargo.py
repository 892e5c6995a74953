"""Loading and unloading a vessel's hold. Each is logged, so it can be undone. Callers check permission."""

from fractions import Fraction
from uuid import UUID

from django.db import transaction

from designs.access import PlayAccess
from designs.common.refusals import Refused
from designs.models import PlayAction, Vessel
from designs.play.actions import NO_LONGER_POSSIBLE, save_action, single_log_line
from designs.play.locks import find_if_unmoved, lock_encounters, lock_vessels
from rules.engine import display

MAX_ITEMS = 100


def _lock(access: PlayAccess, vessel: Vessel) -> Vessel:
    lock_encounters(vessel.campaign_id, vessel.encounter_id)
    fresh = find_if_unmoved(vessel, lock_vessels(None, vessel.pk))
    if fresh is None or not access.can_control(fresh):
        raise Refused(NO_LONGER_POSSIBLE)
    if fresh.retired:
        raise Refused("This vessel is retired.")
    return fresh


def _name_as_listed(items: dict[str, Fraction], name: str) -> str:
    return next((listed for listed in items if listed.casefold() == name.casefold()), name)


def _require_room(vessel: Vessel, tons: Fraction) -> None:
    state = vessel.load_state()
    if vessel.rule_system.play.vitals(state).is_destroyed:
        raise Refused("The vessel is destroyed.")
    space = vessel.rule_system.hold.cargo_space(state)
    if space is None or not tons:
        return
    free = space.for_cargo - state.cargo_tons
    if free <= 0:
        raise Refused("The hold is full." if space.capacity else "This vessel has no room for cargo.")
    if tons > free:
        places = display.places_to_distinguish(tons, free)
        raise Refused(f"That is {display.tons(tons, places)}, and the hold has {display.tons(free, places)} free.")


def _describe(name: str, tons: Fraction) -> str:
    # The log reads these brackets as a vessel's name.
    name = name.replace("⟦", "[").replace("⟧", "]")
    return f"{name}, {display.tons(tons)}" if tons else name


def _save(access: PlayAccess, vessel: Vessel, items: dict[str, Fraction], title: str, text: str, token: UUID) -> None:
    cargo = [{"name": name, "tons": str(tons)} for name, tons in items.items()]
    action = save_action(access, vessel, title, single_log_line(vessel, text), {vessel: {"cargo": cargo}})
    action.token = token
    action.save(update_fields=["token"])


@transaction.atomic
def load(access: PlayAccess, vessel: Vessel, *, name: str, tons: Fraction, token: UUID) -> None:
    """Adds to any item of that name. The same token sent again counts once."""
    vessel = _lock(access, vessel)
    if PlayAction.objects.filter(token=token).exists():
        return
    items = vessel.cargo_items
    name = _name_as_listed(items, name)
    if name not in items and len(items) >= MAX_ITEMS:
        raise Refused(f"A hold lists {MAX_ITEMS} kinds of cargo at most. Unload one first.")
    _require_room(vessel, tons)
    items[name] = items.get(name, 0) + tons
    _save(access, vessel, items, "Load cargo", f"Loaded {_describe(name, tons)}.", token)


@transaction.atomic
def unload(access: PlayAccess, vessel: Vessel, *, name: str, tons: Fraction | None, token: UUID) -> None:
    """With no `tons`, all of it. The same token sent again counts once."""
    vessel = _lock(access, vessel)
    if PlayAction.objects.filter(token=token).exists():
        return
    items = vessel.cargo_items
    name = _name_as_listed(items, name)
    if name not in items:
        raise Refused(f"“{name}” is not in the hold. Someone may have just unloaded it.")
    aboard = items[name]
    if tons is None:
        tons = aboard
    if tons > aboard:
        raise Refused(f"The hold has only {display.tons(aboard)} of “{name}”.")
    if tons == aboard:
        del items[name]
    else:
        items[name] -= tons
    _save(access, vessel, items, "Unload cargo", f"Unloaded {_describe(name, tons)}.", token)
