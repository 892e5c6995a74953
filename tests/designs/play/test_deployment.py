from uuid import uuid4

import pytest

from designs.models import Encounter, Fleet, Vessel
from tests.gaming_group import stored_design
from tests.html_forms import words
from tests.play_pages import commission, stock_ship
from tests.races import at_both_points, posting, race


def fleet_of(group, person, **quantities):
    fleet = Fleet.objects.create(owner=person.user, campaign=group.campaign, name="Patrol", system="d6")
    for key, quantity in quantities.items():
        fleet.ships.create(design=stored_design(stock_ship(group, person, "d6", key)), quantity=quantity)
    return fleet


def deploy(group, fleet, **fields):
    return words(group.gm.post(f"{fleet.get_absolute_url()}deploy/", **{"side": "hidden", "token": uuid4()} | fields))


@pytest.mark.parametrize(
    ("side", "crewed", "revealed"), [("hidden", False, 0), ("seen", False, 1), ("players", True, 0)]
)
def test_a_fleet_starts_its_own_encounter_once_on_a_double_tap(group, side, crewed, revealed):
    fleet = fleet_of(group, group.gm, kestrel=4, harrow=1)
    token = uuid4()
    deploy(group, fleet, side=side, token=token)
    deploy(group, fleet, side=side, token=token)
    encounter = Encounter.objects.get()
    assert encounter.name == "Patrol"
    columns = Vessel.objects.values_list("encounter", "player_controlled", "revealed")
    assert list(columns) == [(encounter.pk, crewed, revealed)] * 5


def test_a_second_wave_is_numbered_on_and_a_wave_too_many_builds_nothing(group):
    fleet = fleet_of(group, group.gm, kestrel=25)
    deploy(group, fleet)
    encounter = Encounter.objects.get()
    group.gm.post(f"{encounter.get_absolute_url()}deploy/", fleet=fleet.pk, side="hidden", token=uuid4())
    assert "60 vessels at most" in deploy(group, fleet, encounter=encounter.pk)
    assert [vessel.number for vessel in Vessel.objects.all()] == list(range(1, 51))


@pytest.mark.parametrize(("quantities", "reason"), [({}, "has no ships"), ({"kestrel": 1000}, "has 1,000")])
def test_a_fleet_that_cannot_deploy_starts_no_encounter(group, quantities, reason):
    assert reason in deploy(group, fleet_of(group, group.gm, **quantities))
    assert not Encounter.objects.exists()


def test_the_players_fleet_brings_the_vessels_that_they_have(group):
    tab = stock_ship(group, group.player, "d6", "harrow")
    [ours] = commission(group.player, tab, "Ours")
    Vessel.objects.update(state={"level": "light"})
    fleet = fleet_of(group, group.player)
    fleet.ships.create(design=stored_design(tab), quantity=2)
    deploy(group, fleet, side="players")
    deploy(group, fleet, side="players", encounter=Encounter.objects.get().pk)
    assert "“Ours” is still in “Patrol”" in deploy(group, fleet, side="players")
    assert Vessel.objects.count() == ours.vessel.encounter.vessels.count() == 2
    assert ours.vessel.state == {"level": "light"}


@pytest.mark.parametrize(("fields", "built"), [({}, 6), ({"reuse": "on"}, 4)])
def test_survivors_fight_again_only_when_asked_and_wrecks_never(group, fields, built):
    fleet = fleet_of(group, group.gm, kestrel=3)
    deploy(group, fleet)
    Vessel.objects.filter(number=1).update(state={"level": "destroyed"})
    ended = Encounter.objects.get()
    group.gm.post(f"{ended.get_absolute_url()}end/")
    assert "is over" in deploy(group, fleet, encounter=ended.pk)
    deploy(group, fleet, **fields)
    assert (Vessel.objects.count(), Encounter.objects.get(ended=None).vessels.count()) == (built, 3)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@at_both_points
def test_two_taps_at_the_same_moment_deploy_once(group, point):
    url = f"{fleet_of(group, group.gm, kestrel=2, harrow=1).get_absolute_url()}deploy/"
    fields = {"side": "seen", "token": uuid4()}
    race(posting(group.gm, url, **fields), posting(group.gm, url, **fields), point)
    assert (Encounter.objects.count(), Vessel.objects.count()) == (1, 3)
