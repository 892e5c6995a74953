from uuid import uuid4

import pytest

from designs.models import CrewMember
from tests.crew_pages import add_crew
from tests.play_pages import commission
from tests.races import BEFORE_LOCKS, at_both_points, posting, race

pytestmark = pytest.mark.django_db(transaction=True)


def test_two_taps_at_once_add_one_person(group):
    url = f"{group.url}crew/new/d6/"
    fields = {"id": uuid4(), "name": "Ace"}
    response = race(posting(group.player, url, **fields), posting(group.player, url, **fields), BEFORE_LOCKS)
    assert response.status_code == 302
    assert CrewMember.objects.count() == 1


@at_both_points
@pytest.mark.parametrize("order", [1, -1], ids=["seating first", "deleting first"])
def test_a_person_deleted_while_being_seated_leaves_the_station_empty(group, point, order):
    [red] = commission(group.player, group.x_wing(group.player), "Red")
    ace = add_crew(group.player, group.url, "Ace")
    seat = posting(group.ally, f"{red.url}crew/", pilot=ace.pk)
    delete = posting(group.player, f"{ace.get_absolute_url()}delete/")
    assert race(*[seat, delete][::order], point).status_code == 302
    assert not CrewMember.objects.exists()
    assert not red.vessel.crew_assignments.exists()
