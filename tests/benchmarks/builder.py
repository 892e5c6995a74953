"""How fast the builder is: python -m tests.benchmarks.builder

Requests go straight to the WSGI application, with all its middleware and a fresh SQLite database.
"""

import os
import platform
from io import BytesIO
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

import django

ROUNDS = 400
SHIPS = {"d6": "harrow", "modular": "warden", "exalted": "vigilant-heron"}
FLIPPED = {"d6": "space", "modular": "crew", "exalted": "pilot_pool"}


def empty(request):
    from django.http import HttpResponse

    assert request.user.is_authenticated
    return HttpResponse()


def wsgi_caller(client):
    from shipyard.wsgi import application

    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())

    def call(url, fields=None):
        path, _, query = url.partition("?")
        body = urlencode(fields or {}).encode()
        environ = {
            "REQUEST_METHOD": "POST" if fields else "GET",
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "HTTP_HOST": "localhost",
            "HTTP_ACCEPT_ENCODING": "gzip",
            "HTTP_COOKIE": cookies,
            "HTTP_X_CSRFTOKEN": client.cookies["csrftoken"].value,
            "CONTENT_TYPE": "application/x-www-form-urlencoded",
            "CONTENT_LENGTH": str(len(body)),
            "wsgi.input": BytesIO(body),
            "wsgi.url_scheme": "http",
        }
        started = perf_counter()
        response = application(environ, lambda status, headers: None)
        response.close()
        elapsed = perf_counter() - started
        assert response.status_code == 200, response.status_code
        assert not fields or response["Shipyard-Outcome"] == "saved"
        return elapsed

    return call


def timed(function, *arguments):
    started = perf_counter()
    function(*arguments)
    return perf_counter() - started


def measure(system, user):
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from rules.shipped import stock_ships
    from rules.store.editions import core_tables
    from tests.builder_tab import Tab

    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    page = f"/build/{system.key}/?from={SHIPS[system.key]}"
    tab, ship, tables = Tab(client, page), stock_ships(system)[SHIPS[system.key]].ship, core_tables(system)
    call = wsgi_caller(client)
    with CaptureQueriesContext(connection) as queries:
        system.evaluate(ship, tables)
    query_count = len(queries)
    # Interleaved, so that whatever else the machine is doing slows them all alike.
    rounds = [
        (
            call("/empty"),
            call(tab.edit_url, tab.prepare({FLIPPED[system.key]: str(4 + turn % 2)})),
            call(page),
            timed(system.evaluate, ship, tables),
        )
        for turn in range(ROUNDS)
    ]
    nothing, edit, first_page, evaluate = (median(times) * 1000 for times in zip(*rounds, strict=True))
    print(
        f"| {system.key} | {evaluate:.2f} ms, {query_count} queries | {nothing:.2f} ms"
        f" | {edit:.2f} ms, {edit / nothing:.1f} × | {first_page:.1f} ms, {first_page / nothing:.1f} × |"
    )


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    django.setup()
    from django.core.management import call_command
    from django.urls import path

    from rules.systems import SYSTEMS
    from shipyard.accounts.models import User
    from shipyard.urls import urlpatterns

    urlpatterns.insert(0, path("empty", empty))
    call_command("migrate", verbosity=0)
    user = User.objects.create_user("benchmark")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores; medians of {ROUNDS}\n")
    print("| System | Evaluate | Empty logged-in request | One edit, saved | First page |\n|---|---|---|---|---|")
    for system in SYSTEMS.values():
        measure(system, user)


if __name__ == "__main__":
    main()
