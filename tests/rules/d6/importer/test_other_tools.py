"""Foundry actors and SWD6 Generator's exports that Shipyard didn't write."""

import json
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.d6.system import D6
from rules.engine.input_errors import InvalidInput
from rules.engine.text_import import is_other_tools_file, read_stat_blocks
from rules.shipped import shipped_tables

TABLES = shipped_tables(D6)
CASES = Path(__file__).with_name("misreads")
ACTOR = json.loads((CASES / "foundry-actor.txt").read_text(encoding="utf-8"))
EXPORT = json.loads((CASES / "generator-export.txt").read_text(encoding="utf-8"))
BLOCK = "Craft: Tug\nSpace: 5\nHull: 4D"


def changed(document, changes):
    document = deepcopy(document)
    for path, value in changes.items():
        *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
        holder = document
        for key in parents:
            holder = holder[key] if isinstance(holder, list) else holder.setdefault(key, {})
        holder[last] = value
    return document


def read(document, changes=None, tables=TABLES):
    [found] = read_stat_blocks(json.dumps(changed(document, changes or {})), tables)
    return found


@pytest.mark.parametrize("document", [ACTOR, EXPORT])
def test_a_plain_file_leaves_nothing_unread(document):
    found = read(document)
    assert found.unread == []
    assert found.ship.spec.weapons[0].space_range == ""
    assert is_other_tools_file(json.dumps(document))


def test_an_actor_s_other_values_are_named_and_its_bookkeeping_is_not():
    found = read(
        ACTOR,
        {
            "_stats": {"coreVersion": "12.331"},
            "img": "icons/ship.webp",
            "system.armor": {"score": 2, "label": "OD6S.ARMOR", "type": "Number"},
            "system.damage.value": "OD6S.NO_DAMAGE",
            "system.scale.score": 12,
            "system.description.content": "<p>Stolen &amp; repainted.</p><p>Consumables: 2 weeks</p>",
            "items": [*ACTOR["items"], {"name": "Tow cable", "type": "starship-gear"}],
        },
    )
    assert sorted(found.unread) == ["Stolen & repainted.", "Tow cable", "armor score: 2", "scale score: 12"]
    assert found.ship.spec.consumables_days == 10


def test_an_actor_keeps_its_book_values():
    air = {"value": True, "move": {"value": 300}, "kph": {"value": 1234}}
    changes = {"system.atmospheric": air, "items.0.system.range.long": 30, "items.0.system.crew.value": 3}
    spec = read(ACTOR, changes | {"system.cargo_capacity.value": 1.125}).ship.spec
    assert (spec.atmospheric, spec.printed.atmosphere) == (True, "300; 1,234 kmh")
    assert (spec.weapons[0].space_range, spec.weapons[0].crew, spec.cargo_tons) == ("3/12/30", "3", 1.125)


def test_an_actor_s_ammunition_is_for_all_its_mounts():
    [weapon] = read(ACTOR, {"items.0.name": "2 Proton Torpedo Tubes", "items.0.system.ammo.value": 6}).ship.spec.weapons
    assert (weapon.type, weapon.count, weapon.ammo_loaded) == ("torpedo", 2, 3)


def test_an_actor_from_before_foundry_10():
    old = json.loads(json.dumps(ACTOR).replace('"system"', '"data"'))
    assert read(old).ship == read(ACTOR).ship


@pytest.mark.parametrize("name", ["Hull: 9D", "**Rook** <b>", 'The "Last Word".'])
def test_a_name_is_only_a_name(name):
    for found in (read(ACTOR, {"name": name}), read(EXPORT, {"info.name": name})):
        assert (found.ship.name, str(found.ship.spec.hull)) == (name, "4D+1")


def test_the_generator_s_book_values():
    found = read(
        EXPORT,
        {
            "info.craft": "Corvid RK-2",
            "info.crew": "2, gunners: 1, skeleton: 1/+5",
            "info.notes": "Smells of fish.",
            "info.owner": "A bank",
            "crewSkills": {"Space Transports": 13, "Sensors": 0},
        },
    )
    spec = found.ship.spec
    assert (found.ship.name, spec.printed.model) == ("Rook Errand", "Corvid RK-2")
    assert (spec.crew.living, spec.printed.skeleton_crew) == (3, "1/+5")
    assert (spec.printed.crew_skills, spec.atmospheric) == ("Space Transports 4D+1", True)
    assert found.unread == ["Smells of fish.", "owner: A bank"]
    assert not read(EXPORT, {"info.atmosphere": "N/A"}).ship.spec.atmospheric


@pytest.mark.parametrize(
    ("name", "number", "linked", "mounts", "barrels"),
    [("Lasers", 4, False, 4, None), ("Lasers", 4, True, 1, 4), ("2 Lasers (fire-linked)", 1, True, 1, 2)],
)
def test_the_generator_s_weapon_counts(name, number, linked, mounts, barrels):
    changes = {"weapons.0.name": name, "weapons.0.number": number, "weapons.0.linked": linked}
    [weapon] = read(EXPORT, changes).ship.spec.weapons
    assert (weapon.count, weapon.linked) == (mounts, barrels)


def test_the_generator_s_notes_give_the_source():
    assert read(EXPORT, {"info.notes": "Source: Rook's Almanac"}).ship.spec.printed.source == "Rook's Almanac"


def test_the_generator_s_modifications_are_built_in():
    mods = {"hull": "+0D+2", "shieldGen": "2D", "shield": "+0D+1", "replDrive": "Evader-GT", "drive": "+1"}
    mods |= {"replHyper": "Warp-XR", "hyper": "x2", "backupHyper": True, "wdmg": "+1D+0", "general": {"Winch": 1}}
    found = read(EXPORT, {"mods": mods})
    spec = found.ship.spec
    assert [str(dice) for dice in (spec.hull, spec.shields, spec.weapons[0].damage)] == ["5D", "2D+1", "5D"]
    assert (spec.space, spec.hyperdrive, spec.backup_hyperdrive) == (9, 1, 5)
    assert "Hull 4D+1 to 5D" in found.assumed[0]
    assert "mods general Winch: 1" in found.unread


def test_files_and_stat_blocks_in_one_text():
    text = f"My fleet\n```json\n{json.dumps(ACTOR, indent=2)}\n```\n{BLOCK}\n\n{json.dumps([EXPORT, ACTOR])}\nThe end"
    found = read_stat_blocks(text, TABLES)
    assert [each.ship.name for each in found] == ["Thistle Runner", "Tug", "Rook Errand", "Thistle Runner"]
    assert [each.unread for each in found] == [["My fleet"], [], [], ["The end"]]


def test_a_picture_does_not_count_toward_the_limit():
    assert read(EXPORT, {"info.portrait": "data:image/png;base64," + "A" * 900_000}) == read(EXPORT)


@pytest.mark.parametrize(
    "document",
    [
        {"name": "left-pad", "version": "1.0"},
        {"name": "A pilot", "type": "character", "system": {"move": {"value": 10}}},
        {"name": "Another game", "type": "starship", "system": {"hp": 5}},
        {"name": "Skiff"},
        {"kind": "droid", "info": {}},
    ],
)
def test_unknown_json_is_refused_as_that(document):
    with pytest.raises(InvalidInput, match="This JSON is not a Shipyard ship file"):
        read(document)


def test_broken_json_is_refused_with_its_place():
    with pytest.raises(InvalidInput, match=r"not valid JSON at line 1.*ends too soon"):
        read_stat_blocks(json.dumps(ACTOR)[:-1], TABLES)


def test_an_endless_list_of_items_is_refused():
    with pytest.raises(InvalidInput, match="at most 1,000"):
        read(ACTOR, {"items": [{}] * 1001})


def paths(value, prefix=""):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield f"{prefix}{key}"
            yield from paths(each, f"{prefix}{key}.")


ODD_VALUES = st.sampled_from(
    [None, True, -1, 1e300, float("nan"), 10**30, 2.5, "", "x", "\ud800", [], [[1]], {"a": {}}]
)
PLACES = [(document, path) for document in (ACTOR, EXPORT) for path in paths(document)]


@given(st.sampled_from(PLACES), ODD_VALUES)
def test_any_value_anywhere_gives_a_ship_or_a_refusal(place, value):
    document, path = place
    try:
        found = read(document, {path: value})
    except InvalidInput:
        assert path in ("type", "system", "kind", "info")
    else:
        assert D6.evaluate(found.ship, TABLES).total >= 0
        assert "".join((found.ship.name, *found.assumed, *found.unread)).encode()
