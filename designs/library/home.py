from functools import lru_cache
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from designs.access import own_designs
from designs.wording import short_amount
from rules.faults import Unreadable
from rules.reader import check_parts
from rules.shipped import StockShip, stock_ships
from rules.store.editions import core_edition_ids, edition_tables
from rules.system import AnySystem
from rules.systems import SYSTEMS

_RECENT = 3


class StockCard(NamedTuple):
    stock: StockShip
    kind: str
    price: str
    legal: bool


@lru_cache(maxsize=16)
def _stock_cards(system: AnySystem, edition_id: str) -> list[StockCard]:
    """Priced under the site's tables, less any ship that has a retired part."""
    tables, cards = edition_tables(edition_id), []
    for stock in stock_ships(system).values():
        try:
            check_parts(stock.ship, tables)
        except Unreadable:
            continue
        sheet = system.evaluate(stock.ship, tables)
        if not any(problem.code == "part.retired" for problem in sheet.advice):
            cards.append(StockCard(stock, system.kind(sheet.workings), short_amount(sheet.total, system), sheet.legal))
    return cards


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    editions = core_edition_ids()
    context = {
        "yards": [(system, _stock_cards(system, editions[key])) for key, system in SYSTEMS.items()],
        "recent": own_designs(request).filter(trashed=None).defer("file", "draft")[:_RECENT],
    }
    return render(request, "library/home.html", context)
