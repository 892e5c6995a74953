"""Every page, on a site of 1,000 ships and of 100,000: DATABASE_URL=postgres://… python -m tests.benchmarks.big_site

It uses a database of its own on that server. The ships are in campaigns of 200, each with an owner of its own.
"""

import os
from statistics import median
from urllib.parse import urlencode

from tests.benchmarks.harness import signed_in, start_site, wsgi_caller
from tests.benchmarks.stocking import stock
from tests.live_site import empty_database

ROUNDS = 15
SIZES = (1000, 100_000)
IN_A_CAMPAIGN = 200


def grow_to(size):
    from django.db import connection

    from designs.models import Design
    from designs.services.campaigns import create_campaign
    from shipyard.accounts.models import User

    for number in range(Design.objects.count() // IN_A_CAMPAIGN, size // IN_A_CAMPAIGN):
        owner = User.objects.create_user(f"owner{number}")
        stock(create_campaign(name=str(number), owner=owner).campaign, [owner], IN_A_CAMPAIGN)
    connection.cursor().execute("VACUUM ANALYZE")


def measure():
    from django.test.utils import setup_test_environment
    from django.urls import path, resolve

    from shipyard.urls import urlpatterns
    from tests.benchmarks.builder import empty
    from tests.designs.access.groups import GROUPS
    from tests.designs.access.scene import Scene

    setup_test_environment()
    urlpatterns.insert(0, path("empty", empty))
    scene = Scene()
    pages = {}
    stock(scene.campaign, [scene.gm.user, scene.player.user], IN_A_CAMPAIGN)
    for each in (call for group in GROUPS for call in group(scene)):
        if each.method == "GET" and each.statuses["gm"] == 200 and not each.url.startswith("/api/"):
            name = resolve(each.url.partition("?")[0]).view_name
            query = urlencode(each.data or {}, doseq=True)
            pages.setdefault(name, f"{each.url}?{query}" if query else each.url)
    call = wsgi_caller(signed_in(scene.gm.user))
    times = []
    for size in SIZES:
        grow_to(size)
        # Against an empty request made just before, since the two sizes are measured minutes apart.
        times.append({name: median(call(url) / call("/empty") for _ in range(ROUNDS)) for name, url in pages.items()})
    ratios = sorted(((times[1][name] / times[0][name], name) for name in pages), reverse=True)
    print(f"{len(ratios)} pages. The median is {median(ratio for ratio, _ in ratios):.2f} × as slow. The worst:")
    print(", ".join(f"{name} {ratio:.2f} ×" for ratio, name in ratios[:5]))


def main():
    with empty_database(os.environ["DATABASE_URL"]) as database:
        start_site(database)
        from django.conf import settings
        from django.db import connection

        # As a pool would keep it.
        connection.close_at = None
        connection.settings_dict["CONN_MAX_AGE"] = None
        settings.RATE_FACTOR = 1000
        measure()


if __name__ == "__main__":
    main()
