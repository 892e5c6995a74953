"""The CPU time of the builder's requests: python -m tests.benchmarks.builder"""

import json
import re
from statistics import median
from time import process_time

from tests.benchmarks.harness import cpu_time, signed_in, start_site, wsgi_caller

ROUNDS = 400
# As many as each ship's page asks for in a 1440 × 900 window, after a click on the stepper that browser.py uses.
HINTS = {"d6": 20, "modular": 20, "exalted": 40}
SHIPS = {"d6": "harrow", "modular": "warden", "exalted": "vigilant-heron"}
FLIPPED = {"d6": "space", "modular": "crew", "exalted": "pilot_pool"}


def empty(request):
    from django.http import HttpResponse

    assert request.user.is_authenticated
    return HttpResponse()


def steps(fields, count):
    """A step up and a step down for the form's whole numbers and dice, spread over the whole form."""
    from rules.dice import Dice

    choices = []
    for name, text in fields.items():
        if text.isdecimal() and int(text):
            choices += [{name: str(int(text) + by)} for by in (-1, 1)]
        elif re.fullmatch(r"[1-9]D(\+[12])?", text):
            choices += [{name: str(Dice(Dice.parse(text).pips + by))} for by in (-1, 1)]
    return [choices[index * len(choices) // count] for index in range(count)]


def measure(system, user, prefix=""):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from rules.shipped import stock_ships
    from rules.store.editions import core_tables
    from tests.builder_tab import Tab

    client = signed_in(user)
    page = f"{prefix or '/'}build/{system.key}/?from={SHIPS[system.key]}"
    tab = Tab(client, page)
    ship = stock_ships(system)[SHIPS[system.key]].ship
    tables = core_tables(system)
    call = wsgi_caller(client, process_time)
    with CaptureQueriesContext(connection) as queries:
        system.evaluate(ship, tables)
    query_count = len(queries)
    hints_request = tab.prepare() | {"_choices": json.dumps(steps(tab.fields, HINTS[system.key]))}
    # Interleaved, so that whatever else the machine is doing slows them all alike.
    rounds = [
        (
            call("/empty"),
            call(tab.edit_url, tab.prepare({FLIPPED[system.key]: str(4 + turn % 2)})),
            call(f"/build/{system.key}/hints/", hints_request),
            call(page),
            cpu_time(system.evaluate, ship, tables),
        )
        for turn in range(ROUNDS)
    ]
    nothing, edit, hints, first_page, evaluate = (median(times) * 1000 for times in zip(*rounds, strict=True))
    title = f"{system.key}, in a campaign" if prefix else system.key
    print(
        f"| {title} | {evaluate:.2f} ms, {query_count} queries | {nothing:.2f} ms"
        f" | {edit:.2f} ms, {edit / nothing:.1f} × | {HINTS[system.key]} in {hints:.1f} ms"
        f" | {first_page:.1f} ms, {first_page / nothing:.1f} × |"
    )


def main():
    start_site()
    from django.urls import path

    from rules.systems import SYSTEMS
    from shipyard.urls import urlpatterns
    from tests.gaming_group import GamingGroup

    urlpatterns.insert(0, path("empty", empty))
    group = GamingGroup()
    print(f"Medians of {ROUNDS}\n")
    print("| System | Evaluate | Empty logged-in request | One edit, saved | Its hints | First page |")
    print("|---|---|---|---|---|---|")
    for system in SYSTEMS.values():
        measure(system, group.player.user)
    measure(SYSTEMS["d6"], group.player.user, group.url)


if __name__ == "__main__":
    main()
