"""Readable ships of every system, legal or not."""

from hypothesis import strategies as st

from rules.d6.system import D6
from rules.dice import Dice
from rules.exalted.system import EXALTED
from rules.modular.system import MODULAR
from rules.shipped import shipped_tables
from tests.support import ship_file

COUNT = st.integers(0, 12)
DICE = st.integers(0, 33).map(lambda pips: str(Dice(pips)))
DECIMAL = st.integers(1, 10**6).map(lambda thousandths: thousandths / 1000)


def key(system, table):
    return st.sampled_from(list(shipped_tables(system).table(table)))


def counts(system, table):
    return st.dictionaries(key(system, table), COUNT, max_size=3)


def rows(**columns):
    return st.lists(st.fixed_dictionaries(columns), max_size=4)


def each(names, values):
    return dict.fromkeys(names.split(), values)


def ships(system, **fields):
    return st.fixed_dictionaries(fields).map(lambda spec: ship_file(system.key, **spec))


MODE = st.none() | st.fixed_dictionaries({"range": DECIMAL, "dice": DICE})
SHIPS = st.one_of(
    ships(
        D6,
        ship_class=key(D6, "classes"),
        sensors=st.fixed_dictionaries(each("passive scan search focus", MODE)),
        weapons=rows(
            type=st.none() | key(D6, "weapons"), count=COUNT, fire_control=DICE, damage=DICE, ammo_loaded=COUNT
        ),
        custom=rows(cost=DECIMAL),
        **{table: counts(D6, table) for table in ("bays", "passengers", "accessories")},
        **each("hull shields maneuverability", DICE),
        **each("cargo_tons hyperdrive budget", DECIMAL),
        **each("space baffled_space baffled_spare_tanks consumables_days drop_tanks drop_tank_days", COUNT),
    ),
    ships(
        MODULAR,
        size=key(MODULAR, "sizes"),
        weapons=rows(type=key(MODULAR, "weapons"), count=COUNT),
        shields=st.lists(st.integers(0, 320), max_size=5),
        backups=counts(MODULAR, "backups"),
        custom=rows(cost=DECIMAL, slots=COUNT, tons=DECIMAL),
        **each("docked_tons length", DECIMAL),
        **each("boosters thrusters hyperdrives nav_computers cargo_bays docking_bays bomb_slots crew", COUNT),
    ),
    ships(
        EXALTED,
        frame=key(EXALTED, "frames"),
        artifact=st.none() | st.integers(1, 5),
        warp_drive=st.none() | key(EXALTED, "warp_drives"),
        thrusters=st.none() | key(EXALTED, "thrusters"),
        shields=st.none() | key(EXALTED, "shields"),
        battery=st.none() | key(EXALTED, "batteries"),
        weapons=rows(type=key(EXALTED, "weapons"), count=COUNT),
        systems=st.lists(key(EXALTED, "systems"), unique=True),
        carried_craft=st.fixed_dictionaries(each("small medium large", COUNT)),
        **each("hearthstone pilot_pool crew passengers", COUNT),
    ),
)
