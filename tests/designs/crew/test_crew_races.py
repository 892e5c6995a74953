from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection

from designs.models import CrewMember
from tests.crew_pages import add_crew
from tests.play_pages import commission

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*posts):
    """Each is a person, an address and a form. Returns the statuses."""
    start = Barrier(len(posts))

    def send(post):
        person, url, data = post
        start.wait()
        try:
            return person.client.post(url, data).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(posts)) as pool:
        return list(pool.map(send, posts))


def test_two_taps_at_once_add_one_person(group):
    post = (group.player, f"{group.url}crew/new/d6/", {"id": uuid4(), "name": "Ace"})
    assert at_once(post, post) == [302, 302]
    assert CrewMember.objects.count() == 1


def test_a_person_deleted_while_being_seated_leaves_the_station_empty(group):
    [red] = commission(group.player, group.x_wing(group.player), "Red")
    for _ in range(5):
        ace = add_crew(group.player, group.url, "Ace")
        seat = (group.ally, f"{red.url}crew/", {"pilot": ace.pk})
        delete = (group.player, f"{ace.get_absolute_url()}delete/", {})
        assert at_once(seat, delete) == [302, 302]
        assert not red.vessel.crew_assignments.exists()
