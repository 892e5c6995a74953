"""The cards of an encounter: squadrons, weapons, and who has acted."""

import re
from types import SimpleNamespace

import pytest

from designs.models import Vessel
from rules.play.action_context import Visibility
from tests.html_forms import words
from tests.play_pages import commission, poll_stamp, start_encounter, stock_ship


@pytest.fixture
def wing(group):
    """The GM's four X-wings, whose crews have gunnery 4D."""
    tab = group.x_wing(group.gm, {"printed.crew_skills": "Starship gunnery 4D"})
    pages = commission(group.gm, tab, "Black", 4)
    return SimpleNamespace(pages=pages, url=start_encounter(group, "Ambush", *pages).get_absolute_url())


def shown(person, url):
    return re.findall(r'id="shown-(\w+)"', person.text(url))


def set_state(page, **state):
    Vessel.objects.filter(pk=page.id).update(state=state)


def test_a_squadron_shows_the_next_to_act_until_another_is_opened(group, wing):
    first, second, third, fourth = wing.pages
    set_state(first, level="destroyed")
    set_state(second, acted=True)
    text = words(group.gm.text(wing.url))
    assert all(part in text for part in ("Black × 4", "3 undamaged · 1 destroyed", "1 of 3 acted", "Yet to act"))
    assert shown(group.gm, wing.url) == [third.hex]
    stamp = poll_stamp(group.gm, wing.url)
    assert shown(group.gm, f"{wing.url}?seen={stamp}&open={fourth.hex}") == [fourth.hex]


def test_a_renamed_or_different_vessel_has_its_own_card(group, wing):
    group.gm.post(f"{wing.pages[0].url}settings/", name="Ace")
    other = stock_ship(group, group.gm, "d6", "harrow")
    commission(group.gm, other, "Black", encounter=wing.pages[0].vessel.encounter_id)
    assert len(shown(group.gm, wing.url)) == 3


def test_grouping_tells_players_nothing_that_they_have_not_scanned(group, wing):
    other = stock_ship(group, group.gm, "d6", "harrow")
    commission(group.gm, other, "Black", encounter=wing.pages[0].vessel.encounter_id)
    set_state(wing.pages[0], level="heavy", acted=True)
    for visibility, heading in ((Visibility.PRESENCE, "Black × 5"), (Visibility.WEAPONS, "Black × 4")):
        Vessel.objects.update(revealed=visibility)
        page = group.player.text(wing.url)
        assert heading in words(page)
        assert not re.search("damaged|acted|severity-[012]", page)
        assert shown(group.player, wing.url)[0] == wing.pages[0].hex


def test_a_card_has_each_weapon_as_it_stands_and_a_scan_has_it_as_built(group, wing):
    Vessel.objects.update(state={"ionized": 1}, revealed=Visibility.WEAPONS)
    # Gunnery 4D and fire control 3D, and damage 6D. Each loses 1D to the ion hit.
    assert "6D to hit · starfighter scale Damage 5D Fire…" in words(group.gm.text(wing.url))
    seen = words(group.player.text(wing.url))
    assert "starfighter scale Damage 6D" in seen
    assert "to hit" not in seen


def test_the_menu_reveals_and_takes_out_only_the_vessels_that_it_names(group, wing):
    ids = [page.id for page in wing.pages]
    group.gm.post(f"{wing.url}reveal/", vessel=ids[:3], revealed=3)
    group.gm.post(f"{wing.url}remove/", vessel=ids[2:])
    vessels = [page.vessel for page in wing.pages]
    assert [vessel.revealed for vessel in vessels] == [3, 3, 3, 0]
    assert [bool(vessel.encounter_id) for vessel in vessels] == [True, True, False, False]
