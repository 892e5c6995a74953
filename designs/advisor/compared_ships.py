"""The ships that a comparison's URL names: by id, by public link or as stock."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from django.http import Http404
from django.urls import reverse

from designs.access import find_ship, linked_ship_or_404, memberships_of, own_designs, visible_designs
from designs.models import Design
from designs.services.campaign_rules import current_edition_id
from designs.sheets.builder_state import BuilderState
from designs.sheets.stored_ships import stored_ship_state
from rules.engine.input_errors import InvalidInput
from rules.engine.ship import UNNAMED, Ship
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.reader import check_parts
from rules.shipped import stock_ships
from rules.store.editions import core_edition_id, core_tables, edition_tables
from shipyard.accounts.models import User

MAX_SHIPS = 6
_MAX_ADDABLE_SHIPS = 200


class ComparedShip(NamedTuple):
    key: str
    name: str
    builder_state: BuilderState
    tables: Tables
    # A key that shows the ship to anyone. Empty if there is none, or this user may not share it.
    public_key: str
    # Why its figures may not be what a reader expects.
    status_labels: Sequence[str] = ()


def find_compared_ship(
    user: User | None, system: AnySystem, key: str, *, stock_tables: Tables | None = None
) -> ComparedShip | None:
    """A stock ship is priced under `stock_tables` if they have its parts, and otherwise under the site's."""
    kind, _, rest = key.partition(":")
    try:
        if kind == "stock":
            ship = stock_ships(system)[rest].ship
            if stock_tables is not None:
                with suppress(InvalidInput):
                    return _from_stock(key, ship, system, stock_tables)
            return _from_stock(key, ship, system, core_tables(system))
        if kind == "link":
            return _from_design(key, linked_ship_or_404(rest), system, key, is_by_link=True)
        access = find_ship(user, UUID(key))
    except (KeyError, ValueError, Http404, InvalidInput):
        return None
    if access is None:
        return None
    token = access.design.link_token if access.can_share and not access.design.trashed else None
    return _from_design(key, access.design, system, f"link:{token}" if token else "", is_by_link=False)


def _from_stock(key: str, ship: Ship, system: AnySystem, tables: Tables) -> ComparedShip:
    check_parts(ship, tables)
    return ComparedShip(key, ship.name, BuilderState.for_stored_ship(system, tables, ship, []), tables, key)


def _from_design(
    key: str, design: Design, system: AnySystem, public_key: str, *, is_by_link: bool
) -> ComparedShip | None:
    if design.system != system.key:
        return None
    builder_state = stored_ship_state(design, [] if is_by_link else design.waivers)
    return ComparedShip(
        key,
        str(design),
        builder_state,
        edition_tables(design.edition_id),
        public_key,
        list(_status_labels(design, is_by_link=is_by_link)),
    )


def _status_labels(design: Design, *, is_by_link: bool) -> Iterator[str]:
    if design.trashed:
        yield "In the trash"
    # A link tells nothing of a ship's campaign, so its edition is compared with the site's.
    in_campaign = design.campaign_id is not None and not is_by_link
    if design.edition_id != (current_edition_id(design) if in_campaign else core_edition_id(design.rule_system)):
        yield "Older rules" if in_campaign else "Other rules"
    if design.draft and not is_by_link:
        yield "Unfinished field"


def comparison_url(designs: Sequence[Design]) -> str:
    """The URL that compares them all, if one page can."""
    if not 2 <= len(designs) <= MAX_SHIPS or len({design.system for design in designs}) > 1:
        return ""
    return reverse("compare", args=[designs[0].system], query={"ship": [str(design.pk) for design in designs]})


def addable_ships(user: User | None, system: AnySystem) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """The latest ships that could be added to a comparison, in named groups."""
    ship_groups = [("My ships", own_designs(user).filter(trashed=None, campaign=None))]
    ship_groups += [(str(member.campaign), visible_designs(member)) for member in memberships_of(user)]
    for title, designs in ship_groups:
        latest = designs.filter(system=system.key).values_list("id", "name")[:_MAX_ADDABLE_SHIPS]
        yield title, [(str(key), name or UNNAMED) for key, name in latest]
    yield "Stock ships", [(f"stock:{key}", stock.ship.name) for key, stock in stock_ships(system).items()]
