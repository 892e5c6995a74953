"""Starting a ship, from the home page or in a campaign."""

from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from designs.access import can_build_in_campaign, current_user_or_guest, member_or_404, memberships_of, own_designs
from designs.common.amounts import format_price
from rules.engine.input_errors import InvalidInput
from rules.engine.system import AnySystem
from rules.reader import check_parts
from rules.shipped import StockShip, stock_ships
from rules.store.editions import core_edition_ids, edition_tables
from rules.systems import SYSTEMS

_MAX_RECENT_SHIPS = 4


class StockCard(NamedTuple):
    stock: StockShip
    kind: str
    price: str
    legal: bool


class SystemCard(NamedTuple):
    system: AnySystem
    stock_cards: list[StockCard]
    url: str
    budget: str = ""


@lru_cache(maxsize=64)
def _stock_cards(system: AnySystem, edition_id: str) -> list[StockCard]:
    """Priced under these tables, leaving out any ship that has a banned or retired part."""
    tables = edition_tables(edition_id)
    cards = []
    for stock in stock_ships(system).values():
        try:
            check_parts(stock.ship, tables)
        except InvalidInput:
            continue
        sheet = system.evaluate(stock.ship, tables)
        if not any(problem.code in ("part.banned", "part.retired") for problem in sheet.problems):
            kind = system.kind(sheet.calculation)
            price = format_price(sheet.total, system)
            cards.append(StockCard(stock, kind, price, sheet.legal))
    return cards


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    editions = core_edition_ids()
    user = current_user_or_guest(request)
    recent = own_designs(user).filter(trashed=None)
    context = {
        "system_cards": [
            SystemCard(system, _stock_cards(system, editions[key]), reverse("build", args=[key]))
            for key, system in SYSTEMS.items()
        ],
        "recent": recent.defer("draft", "notes", "search_text")[:_MAX_RECENT_SHIPS],
        "memberships": memberships_of(user),
    }
    return render(request, "library/home.html", context)


@require_safe
@never_cache
def new_campaign_ship(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = member_or_404(request, campaign_id, can_build_in_campaign)
    system_cards = []
    for ruleset in member.campaign.rulesets.filter(enabled=True):
        system = ruleset.rule_system
        url = reverse("campaign-build", args=[campaign_id, system.key])
        budget = "" if ruleset.default_budget is None else format_price(ruleset.default_budget, system)
        system_cards.append(SystemCard(system, _stock_cards(system, ruleset.edition_id), url, budget))
    return render(request, "library/new_campaign_ship.html", {"member": member, "system_cards": system_cards})
