"""A vessel's drawing on its play sheet and on its encounter card."""

import re

import pytest

from designs.models import Vessel
from rules.play.action_context import Visibility
from tests.play_pages import commission, start_encounter, stock_ship

# A stock ship, a state of damage, other parts for the same hull, and another hull.
CASES = {
    "d6": (
        "dustwren",
        {"level": "severe", "harms": [{"effect": "no drives"}, {"effect": "shields", "amount": 1}]},
        {"space": 9, "length": 99, "drop_tanks": 2, "shields": "3D"},
        {"ship_class": "capital"},
    ),
    "modular": (
        "packmule",
        {"hull_damage": 30, "shields": [0], "damaged": {"boosters": 1}},
        {"boosters": 0, "length": 99, "custom": [{"label": "Smuggler's hold"}]},
        {"size": "large"},
    ),
    "exalted": (
        "vigilant-heron",
        {"damage": 12, "offline": ["weapons"]},
        {"warp_drive": None, "systems": [], "hearthstone": 3},
        {"frame": "massive"},
    ),
}


def drawings(person, url, page):
    """Each whole, with its description, ids and labels, less the vessel's own id."""
    found = re.findall(rf'<svg [^>]*id="[a-z-]*{page.hex}".*?</svg>', person.text(url), re.S)
    return [svg.replace(page.hex, "") for svg in found]


def store(page, state=(), appearance=None, **spec):
    file = page.vessel.file
    file["spec"] |= spec
    file["appearance"] = (file.get("appearance") or {}) | (appearance or {})
    Vessel.objects.filter(pk=page.id).update(file=file, state=dict(state))


@pytest.mark.parametrize("system", CASES)
def test_vessels_that_differ_only_in_what_is_hidden_are_drawn_alike(group, system):
    key, damage, other_parts, other_hull = CASES[system]
    plain, *others = commission(group.gm, stock_ship(group, group.gm, system, key), "Raider", 5)
    store(others[0], damage)
    store(others[1], **other_parts)
    store(others[2], appearance={"livery": "black", "positions": {"weapons-row-0": [2]}}, weapons=[])
    store(others[3], **other_hull)
    url = start_encounter(group, "Ambush", plain, *others).get_absolute_url()

    def seen(page):
        return drawings(group.player, page.url, page) + drawings(group.player, f"{url}?open={page.hex}", page)

    for visibility, alike in (
        (Visibility.PRESENCE, [True, True, True, True]),
        (Visibility.WEAPONS, [True, True, True, True]),
        (Visibility.SYSTEMS, [True, True, True, False]),
        (Visibility.EVERYTHING, [False, False, False, False]),
    ):
        Vessel.objects.update(revealed=visibility)
        expected = seen(plain)
        assert bool(expected) == (visibility >= Visibility.SYSTEMS)
        assert [seen(page) == expected for page in others] == alike


def test_the_drawings_follow_a_tap_and_its_undo(group, battle):
    def seen():
        return [svg for url in (battle.crew.url, battle.url) for svg in drawings(group.ally, url, battle.crew)]

    before = seen()
    battle.crew.do(group.player, "damage")
    assert ["Damaged hull" in svg for svg in before + seen()] == [False] * 3 + [True] * 3
    battle.crew.undo(group.player)
    assert seen() == before


def test_an_encounter_of_like_vessels_repeats_no_id(group, battle):
    commission(group.gm, battle.tab, "Escort", 2, encounter=battle.encounter.pk)
    for url in (battle.url, battle.crew.url):
        ids = re.findall(r' id="([^"]+)"', group.gm.text(url))
        assert len(ids) == len(set(ids))
