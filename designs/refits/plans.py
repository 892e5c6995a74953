"""Finding a vessel's planned refit, and pricing it against the vessel as it stands."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import F, QuerySet

from designs.access import PlayAccess, ShipAccess, find_ship
from designs.access.purses import campaign_purses
from designs.history.comparison import comparison_context
from designs.history.priced_ship import PricedShip
from designs.models import Purse, RefitPlan, Vessel
from designs.refits.charges import yard_charges
from designs.services.ledger import is_priced_in_money
from rules.play.charges import Charge, total_of
from rules.reader import read_ship
from rules.store.editions import edition_tables


def is_party_ship(vessel: Vessel) -> bool:
    return vessel.campaign_id is not None and vessel.player_controlled and not vessel.retired


def open_plans() -> QuerySet[RefitPlan]:
    """A plan lapses while its design is hidden, trashed or gone from the campaign, or its vessel is not the party's."""
    return RefitPlan.objects.select_related("design", "vessel", "proposer").filter(
        design=F("vessel__design"),
        design__campaign=F("vessel__campaign"),
        design__hidden=False,
        design__trashed=None,
        vessel__player_controlled=True,
        vessel__retired=False,
    )


@dataclass(frozen=True)
class PricedPlan:
    access: PlayAccess
    plan: RefitPlan
    ship: ShipAccess

    @cached_property
    def _sides(self) -> tuple[PricedShip, PricedShip]:
        vessel = self.plan.vessel
        new = PricedShip.of(self.ship.design)
        # A name and a budget are the design's, and no work for a shipyard.
        old_ship = read_ship(vessel.file).model_copy(update={"name": new.ship.name, "budget": new.ship.budget})
        return PricedShip(old_ship, edition_tables(vessel.edition_id)), new

    @cached_property
    def comparison(self) -> dict[str, Any]:
        return comparison_context(*self._sides, self.ship.design.waivers)

    @property
    def has_changes(self) -> bool:
        return bool(self.comparison["sections"]) or self.plan.vessel.edition_id != self.ship.design.edition_id

    @cached_property
    def charges(self) -> list[Charge]:
        if not self.has_changes:
            return []
        vessel = self.plan.vessel
        return yard_charges(*self._sides, vessel.rule_system.play.damaged_shares(vessel.load_state()))

    @property
    def net_cost(self) -> int:
        return total_of(self.charges)

    @property
    def is_money(self) -> bool:
        return is_priced_in_money(self.plan.vessel.rule_system)

    @property
    def price(self) -> int:
        """Parts taken off count towards the new ones, but are never paid out."""
        return max(0, self.net_cost)

    @cached_property
    def purse(self) -> Purse | None:
        return campaign_purses(self.access.member).first() if self.is_money else None

    @property
    def left(self) -> int:
        """What the party's purse would have left."""
        return (self.purse.balance if self.purse else 0) - self.price

    @property
    def shortfall(self) -> int:
        return max(0, -self.left) if self.purse and self.price else 0

    @property
    def seen(self) -> str:
        """Sent back with a proposal or an approval, so that nobody agrees to what they have not seen."""
        return f"{self.plan.pk}-{self.ship.design.version}-{self.price}"


def find_plan(access: PlayAccess, vessel: Vessel) -> PricedPlan | None:
    plan = open_plans().filter(vessel=vessel).first()
    ship = find_ship(access.user, plan.design_id) if plan else None
    return PricedPlan(access, plan, ship) if plan and ship else None
