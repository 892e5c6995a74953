"""Wordings like those in catalogues of fan-made ships, and typing slips that must not change a figure unnoticed."""

import pytest

from tests.rules.d6.importer.test_stat_blocks import read
from tests.rules.d6.importer.test_values import is_quoted, spec_with, with_line
from tests.rules.d6.importer.test_weapons import read as read_weapons
from tests.rules.d6.importer.test_weapons import read_one


@pytest.mark.parametrize(
    "line",
    ["Cost: 1,500,00", "Cost: 100,0000", "Cost: 1,500,0000", "Cargo Capacity: 1,0000 tons", "Length: 1,2000 meters"],
)
def test_a_number_with_a_digit_too_many_or_too_few_is_left_unread(line):
    assert with_line(line).unread == [line]


@pytest.mark.parametrize("line", ["Crew: 4,5", "Passengers: 10,20", "Cargo Capacity: 25,00 metric tons"])
def test_a_comma_that_groups_no_thousands_is_quoted(line):
    assert is_quoted(line, with_line(line))


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("15 millions (new)", 15_000_000),
        ("2 millions (used), 5 millions (new)", 5_000_000),
        ("25k (used), 90k (new)", 90_000),
        ("25,000 used / 90,000 new", 90_000),
        ("1.5 M", 1_500_000),
        ("3.5 bn", 3_500_000_000),
        ("15 millions (used)", None),
        ("25,000 cr (used)", None),
        ("25,000 - used", None),
        ("25k (second-hand)", None),
    ],
)
def test_only_a_new_price_is_the_market_price(text, price):
    assert with_line(f"Cost: {text}").ship.market_price == price


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("Cargo Capacity: 50k tons", "cargo_tons", 50_000),
        ("Cargo Capacity: 2M metric tons", "cargo_tons", 2_000_000),
        ("Length: 100 yards", "length", 91.44),
        ("Passengers: 2k", "passengers", {"standard": 2000}),
        ("Passengers: 800 (troops). 150 (pilots)", "passengers", {"steerage": 800, "standard": 150}),
        ("Passengers: 8 (troopers), 4 (brig)", "passengers", {"steerage": 12}),
    ],
)
def test_amounts(line, key, value):
    assert spec_with(line)[key] == value


@pytest.mark.parametrize("rest", [", droids: 3", "; 3 droids", ". Droids: 3"])
def test_droids_after_the_skeleton_crew_are_counted(rest):
    spec = with_line(f"Crew: 2, skeleton: 1/+5{rest}").ship.spec
    assert (spec.crew.berthed, spec.crew.droids, spec.printed.skeleton_crew) == (2, 3, "1/+5")


@pytest.mark.parametrize(
    ("heading", "key", "label", "mounts", "linked"),
    [
        ("3. Heavy Laser", "laser", "Heavy Laser", 1, None),
        ("2) 4 Heavy Lasers", "laser", "Heavy Lasers", 4, None),
        ("2 Heavy Lasers and 3 Ion Cannons", "laser", "Heavy Lasers", 2, None),
        ("6 Heavy Ion Guns (or) 6 Laser Cannons", "ion", "Heavy Ion Guns", 6, None),
        ("1 Twin Laser (fire-linked)", "laser", "Twin Laser", 1, 2),
        ("2 Heavy Lasers (can fire separately or linked)", "laser", "Heavy Lasers", 2, None),
    ],
)
def test_a_heading_that_takes_a_guess_is_quoted(heading, key, label, mounts, linked):
    weapon, assumed, _ = read_one(heading)
    assert (weapon.type, weapon.label, weapon.count, weapon.linked) == (key, label, mounts, linked)
    assert heading in assumed


@pytest.mark.parametrize(
    ("heading", "key", "label", "mounts", "linked"),
    [
        ("50 cal Blaster", "blaster", "50 cal Blaster", 1, None),
        ("8 Heavy Lasers (Fire Separately)", "laser", "Heavy Lasers", 8, None),
        ("12 Heavy Lasers (fire-linked in 3s)", "laser", "Heavy Lasers", 4, 3),
        ("Anti-Missile Laser", "laser", "Anti-Missile Laser", 1, None),
        ("Missile Defense Blaster", "blaster", "Missile Defense Blaster", 1, None),
    ],
)
def test_a_heading_that_takes_none(heading, key, label, mounts, linked):
    weapon, assumed, _ = read_one(heading)
    assert (weapon.type, weapon.label, weapon.count, weapon.linked) == (key, label, mounts, linked)
    assert "Not all of" not in assumed


@pytest.mark.parametrize(
    ("heading", "rounds"),
    [
        ("Missile Launcher (2 magazines of 8 missiles)", 16),
        ("Missile Launcher, 6 missiles", 6),
        ("2 Torpedo Tubes, 3 per launcher", 3),
        ("Anti-Missile Launcher, 4 in each launcher", 4),
    ],
)
def test_rounds(heading, rounds):
    assert read_one(heading)[0].ammo_loaded == rounds


def test_a_fire_arc_may_wrap_after_a_count():
    found = read_weapons("4 Lasers\nFire Arc: 2 Front, 2\nRear\nDamage: 4D")
    assert ([weapon.fire_arc for weapon in found.ship.spec.weapons], found.unread) == (["2 Front, 2 Rear"], [])


def test_colour_codes_change_nothing():
    plain = "Craft: Tern\nSpace: 5\nHull: 4D\nWeapons:\n2 Lasers\nDamage: 4D"
    coloured = "\n".join(f"\x1b[1;32m{line}\x1b[0m" for line in plain.splitlines())
    assert read(coloured) == read(plain)


@pytest.mark.parametrize(
    ("heading", "arc", "mounts", "linked"),
    [
        ("30 Twin Lasers (fire-linked)", "10 front, 10 left, 10 right", 30, 2),
        ("8 Lasers (fire-linked)", "4 left, 4 right", 2, 4),
        ("5 Lasers (fire-linked)", "3 front, 2 rear", 1, 5),
    ],
)
def test_linked_guns_that_face_different_ways(heading, arc, mounts, linked):
    found = read_weapons(f"{heading}\nFire Arc: {arc}\nDamage: 4D")
    assert [(weapon.count, weapon.linked) for weapon in found.ship.spec.weapons] == [(mounts, linked)]
    assert is_quoted(heading, found)


def test_a_sensor_with_dice_and_no_range_is_named():
    assert is_quoted("Passive 0/1D", with_line("Passive: 0/1D"))


def test_a_badly_grouped_count_of_weapons_is_no_crash():
    assert read_one("1,0000 Heavy Lasers")[0].label == "Heavy Lasers"
