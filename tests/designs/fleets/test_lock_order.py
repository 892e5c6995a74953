"""A ship leaves its campaign while others write to the fleet and the project that hold it."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from designs.fleets import services
from tests.table import stored
from tests.workshop import Workshop

pytestmark = [
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no row locks"),
    pytest.mark.django_db(transaction=True),
    pytest.mark.slow,
]
ROUNDS = 5


def post_together(*posts):
    barrier = Barrier(len(posts))

    def send(post):
        person, url, fields = post
        barrier.wait()
        try:
            return person.client.post(url, fields).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(posts)) as pool:
        return list(pool.map(send, posts))


def test_taking_a_ship_out_deadlocks_with_no_count_or_step(table):
    fleet = services.create(table.ally.user, table.ally.member, name="Rogues", system="d6")
    for _ in range(ROUNDS):
        tab = table.x_wing(table.player)
        fleet.ships.create(design=stored(tab), quantity=1)
        workshop = Workshop(table.player, tab)
        note = {"version": workshop.project.version, "text": "A delay", "take": ""}
        statuses = post_together(
            (table.player, f"{tab.url}share/take-out/", {}),
            (table.ally, f"{fleet.get_absolute_url()}ships/{tab.ship}/quantity/", {"quantity": 2}),
            (table.gm, f"{workshop.url}steps/note/", note),
        )
        assert statuses in ([302, 302, 302], [302, 404, 302])
        assert workshop.project.entries.count() == 2
    assert fleet.ships.filter(design__owner=table.gm.user).count() == ROUNDS
