"""Any D6 ship's plain and Discord text read back to the same design."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from designs.exchange.export_text import MAX_MESSAGE_LENGTH, chat_messages, plain_text
from rules.d6.system import D6
from rules.engine.text_import import read_stat_blocks
from rules.shipped import shipped_tables
from tests.rules.d6.importer.test_effects import discord_text, state_of
from tests.rules.d6.importer.test_stat_blocks import HERON
from tests.rules.d6.ships_with_effects import EVERY_EFFECT, effect
from tests.rules.random_ships import COUNT, DECIMAL, DICE, counts, each, key
from tests.rules.shorthands import d6, weapon, with_edition

TABLES = shipped_tables(D6)
# What a player might type, and the reader might take for something else.
AWKWARD = [
    *("Old Bess", "Laser cannons", "Proton torpedoes", "4 Lasers (fire-linked)", "Gun × 2", "(2 fire-linked)", "x2"),
    *("Hull: 9D", ", Damage: 2D", "Craft:", "Weapons", "None", "Mk² ½", "No. 5.", "house", "= 5", "2D bought + 1D"),
    *("**", "_a_", "\\", "|", "<b>", "&amp;", "[[x]]", "@all", "http://a.example", '"', "-", "#", "…", "Комета", "🚀"),
]
NAME = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=3).map(" ".join)
TEXT = st.just("") | NAME
SOME = st.integers(1, 1200)
HOUSE_WEAPON = {
    **{"name": "Rail gun, heavy", "scale": "starfighter", "price": "900", "gunners": 3},
    **{"min_fire_control": "0D", "max_fire_control": "3D", "min_damage": "1D", "max_damage": "9D"},
    **{"capacity_share": "10%", "round_share": "5%"},
}
WEAPON = st.fixed_dictionaries(
    {
        "type": st.none() | st.just("house--rail") | key(D6, "weapons"),
        "count": st.just(1) | SOME,
        "linked": st.none() | st.integers(2, 6),
        **each("fire_control damage", DICE),
        **each("ammo_capacity ammo_loaded", COUNT),
        **each("label fire_arc space_range atmosphere_range crew", TEXT),
    }
)
MODE = st.none() | st.fixed_dictionaries({"range": DECIMAL | SOME, "dice": DICE})
SPEC = st.fixed_dictionaries(
    {
        "ship_class": key(D6, "classes"),
        "role": TEXT,
        "printed": st.fixed_dictionaries(
            each("model source skeleton_crew crew_skills carried_craft", TEXT)
            | {"atmosphere": st.sampled_from(["", "333; 999 kmh", "Hovers only"])}
        ),
        "sensors": st.fixed_dictionaries(each("passive scan search focus", MODE)),
        "weapons": st.lists(WEAPON, max_size=4),
        "custom": st.lists(st.fixed_dictionaries({"label": TEXT, "cost": st.none() | DECIMAL}), max_size=2),
        "crew": st.fixed_dictionaries(each("berthed seated droids", COUNT | SOME)),
        "carried_crew": st.none() | COUNT,
        "cargo_tons": st.just(0) | DECIMAL,
        **{table: counts(D6, table) for table in ("bays", "passengers", "accessories")},
        **each("hull shields maneuverability", DICE),
        **each("length hyperdrive backup_hyperdrive", st.none() | DECIMAL),
        **each("atmospheric drop_ship", st.booleans()),
        **each("space baffled_space baffled_spare_tanks drop_tanks drop_tank_days", COUNT),
        "consumables_days": COUNT | SOME,
    }
)
RULINGS = st.none() | st.fixed_dictionaries(
    {"mass_floor": st.sampled_from([0, 0.5, 1.125])},
    optional={"sensor_dice": st.just("highest"), "mass_from": st.just("list-price"), "wild_one": st.just("always")},
)
# A few editions, since each takes a while to build.
EFFECTS = st.sampled_from([(), EVERY_EFFECT, EVERY_EFFECT[::2]])


@st.composite
def ships(draw):
    spec = draw(SPEC)
    spec["accessories"]["house--plating"] = draw(st.integers(0, 2))
    return with_edition(
        d6(**spec) | {"name": draw(NAME), "rulings": draw(RULINGS), "market_price": draw(st.none() | DECIMAL)},
        accessories={"house--plating": {"name": "Armor, heavy (Mk 2)", "price": "5000", "note": "Hull: 9D"}},
        weapons={"house--rail": HOUSE_WEAPON},
        effects={f"house--effect-{index}": effect(*each) for index, each in enumerate(draw(EFFECTS))},
    )


NEEDED_BY = {"space": "atmospheric", "drop_tanks": "drop_tank_days", "baffled_space": "baffled_spare_tanks"}


def design(ship, tables):
    """Without the values that do nothing on this ship, such as a laser's ammunition, which no text shows."""
    file = ship.model_dump(mode="json", exclude={"edition"})
    spec = file["spec"]
    spec["role"] = spec["role"] or tables.classes[spec["ship_class"]].name
    for table in ("bays", "passengers", "accessories"):
        spec[table] = {part: count for part, count in spec[table].items() if count}
    for fitted in spec["weapons"]:
        row = tables.weapons.get(fitted["type"] or "")
        if row and fitted["label"] == row.name:
            fitted["label"] = ""
        if not (row and row.takes_ammo):
            del fitted["ammo_capacity"], fitted["ammo_loaded"]
    if spec["printed"]["model"] == ship.name:
        spec["printed"]["model"] = ""
    if not spec["atmospheric"]:
        spec["printed"]["atmosphere"] = ""
    if not ship.spec.sensors.working:
        del spec["sensors"]
    for needed, unused in NEEDED_BY.items():
        if not spec[needed]:
            del spec[unused]
    return file


def assert_comes_back(file, export):
    state = state_of(file)
    tables = state.sheet.calculation.tables
    [found] = read_stat_blocks(export(state), tables)
    assert design(found.ship, tables) == design(state.ship, tables)
    assert D6.evaluate(found.ship, tables).total == state.sheet.total


@settings(max_examples=60, derandomize=True, deadline=None, phases=[Phase.generate])
@given(ships())
def test_any_ship_comes_back(file):
    assert_comes_back(file, plain_text)
    assert_comes_back(file, discord_text)


def test_a_line_longer_than_a_message_is_continued_and_not_cut():
    texts = dict.fromkeys(("label", "fire_arc", "crew", "space_range", "atmosphere_range"), "*🚀: _" * 40)
    file = d6(hull="2D", weapons=[weapon("laser", "1D", "4D", **texts)] * 2) | {"name": "Tern"}
    messages = chat_messages(state_of(file))
    assert all(len(message.encode("utf-16-le")) <= 2 * MAX_MESSAGE_LENGTH for message in messages)
    assert_comes_back(file, discord_text)


LAUNCHERS = [weapon("torpedo", "2D", "9D", ammo_capacity=4, ammo_loaded=3, count=2), weapon("ion", "1D", "4D")]


def as_discord_shows_it(state):
    return discord_text(state).replace("**", "").replace("\\", "").replace("\n- ", "\n")


def without_indents(state):
    return "\n".join(line.strip() for line in plain_text(state).splitlines())


@pytest.mark.parametrize("export", [as_discord_shows_it, without_indents])
def test_text_that_has_lost_its_layout_keeps_every_weapon(export):
    named = weapon("missile", "1D", "8D", label="Old Bess", count=2, linked=3, ammo_capacity=2)
    assert_comes_back(d6(hull="2D", weapons=[*LAUNCHERS, named, *LAUNCHERS, named]) | {"name": "Tern"}, export)


@pytest.mark.parametrize("export", [plain_text, discord_text])
def test_our_own_text_among_other_blocks(export):
    own = export(state_of(d6(hull="2D", weapons=LAUNCHERS) | {"name": "Tern"}))
    found = read_stat_blocks("\n".join([own, HERON, own, own]), TABLES)
    assert [len(each.ship.spec.weapons) for each in found] == [2] * 4
    assert [each.ship.name for each in found] == ["Tern", "Tallow Yards Marsh Heron", "Tern", "Tern"]
