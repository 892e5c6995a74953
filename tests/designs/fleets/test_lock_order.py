"""A ship leaves its campaign while others write to the fleet and the project that hold it."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from designs.fleets import services
from tests.gaming_group import stored_design
from tests.project_client import ProjectClient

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


def test_taking_a_ship_out_deadlocks_with_no_count_or_step(group):
    fleet = services.create(group.ally.user, group.ally.member, name="Rogues", system="d6")
    for _ in range(ROUNDS):
        tab = group.x_wing(group.player)
        fleet.ships.create(design=stored_design(tab), quantity=1)
        workshop = ProjectClient(group.player, tab)
        note = {"version": workshop.project.version, "text": "A delay", "take": ""}
        statuses = post_together(
            (group.player, f"{tab.url}share/take-out/", {}),
            (group.ally, f"{fleet.get_absolute_url()}ships/{tab.ship}/quantity/", {"quantity": 2}),
            (group.gm, f"{workshop.url}steps/note/", note),
        )
        assert statuses in ([302, 302, 302], [302, 404, 302])
        assert workshop.project.entries.count() == 2
    assert fleet.ships.filter(design__owner=group.gm.user).count() == ROUNDS
