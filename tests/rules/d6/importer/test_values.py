"""One line of a block at a time, in the ways that books and people write it."""

import pytest

from tests.rules.d6.importer.test_stat_blocks import read

FREIGHTER = "Scale: Starfighter\nSkill: Space transports"
FIGHTER = "Scale: Starfighter\nSkill: Starfighter piloting"
CAPITAL = "Scale: Capital\nSkill: Capital ship piloting"


def with_line(line, kind=FREIGHTER):
    return read(f"Craft: Tern\n{kind}\n{line}\nSpace: 5\nHull: 4D\nShields: 1D")


def spec_with(line, kind=FREIGHTER):
    return with_line(line, kind).ship.as_file()["spec"]


def is_quoted(line, result):
    return any(line in note for note in result.assumed)


@pytest.mark.parametrize(
    ("text", "kind", "metres"),
    [
        ("8.415 meters", FIGHTER, 8.415),
        ("26.125 m", FREIGHTER, 26.125),
        ("1.600 meters", CAPITAL, 1600),
        ("120.000 meters", CAPITAL, 120_000),
        ("120.125 meters", CAPITAL, 120.125),
        ("1.125 km", CAPITAL, 1125),
        ("1.250,5 meters", CAPITAL, 1250.5),
        ("112,5 meters", CAPITAL, 112.5),
        ("12¼ meters", FIGHTER, 12.25),
        ("12 3/4 meters", FIGHTER, 12.75),
        ("two hundred and fifty meters", CAPITAL, 250),
        ("90 cm", FIGHTER, 0.9),
        ("1-2 km", CAPITAL, 1000),
        ("30 meters (0.2 km with its sail)", FREIGHTER, 30),
    ],
)
def test_length(text, kind, metres):
    assert spec_with(f"Length: {text}", kind)["length"] == metres


@pytest.mark.parametrize(
    ("text", "tons"),
    [
        ("4 containers of 2,000 metric tons each", 8000),
        ("4 containers (2,000 tons each)", 8000),
        ("4 holds, each 50 tons", 200),
        ("4 x 2,000 tons", 8000),
        ("4x50 tons", 200),
        ("four 500-ton pods", 2000),
        ("50 tons in each of 3 holds", 150),
        ("50 tons per pod (6 pods)", 300),
        ("50 tons x 2", 100),
        ("4 containers, 8,000 tons total", 8000),
        ("4 containers (8,000 tons)", 8000),
        ("8,000 tons (4 containers of 2,000 tons each)", 8000),
        ("900 tons (100 in each of the 9 pods)", 900),
        ("2 speeder bikes and 500 kg", 0.5),
        ("1 AT-ST or 12 tons", 12),
        ("2 holds of 50 tons, 1 hold of 20 tons", 120),
        ("2 holds of 50 tons or 4 pods of 10 tons", 100),
        ("2 speeders, 20 tons each side", 20),
        ("20 tons per 10 passengers removed", 20),
        ("40 m³", 80),
        ("10-20 tons", 10),
        ("100 (50 with troops)", 100),
        ("half a ton", 0.5),
        ("1.250 metric tons", 1250),
    ],
)
def test_cargo_is_a_weight_and_says_how_it_was_read(text, tons):
    result = with_line(f"Cargo Capacity: {text}")
    assert result.ship.as_file()["spec"]["cargo_tons"] == tons
    assert is_quoted("Read “Cargo Capacity", result)


@pytest.mark.parametrize(
    "line",
    [
        "Cargo Capacity: 5,000 spider droids",
        "Cargo Capacity: 2 speeders",
        "Cargo Capacity: 1,000 standard containers",
        "Cost: 45,00",
        "Passengers: -3",
        "Passengers: varies",
        "Consumables: 3",
        "Cost: Not available for sale",
        "Maneuverability: 1.5D",
        "Atmosphere: Cannot enter one",
        "Sensors: Passive 10/0D, and a mine detector",
    ],
)
def test_a_line_that_gives_no_value_is_named_as_unread(line):
    assert line in with_line(line).unread


@pytest.mark.parametrize(
    ("text", "days", "is_noted"),
    [
        ("6 hours", 1, True),
        ("30 minutes", 1, True),
        ("48 hours", 2, False),
        ("3 days", 3, False),
        ("half a year", 184, True),
        ("one and a half years", 552, True),
        ("1 year, 2 months and 3 days", 368 + 70 + 3, True),
        ("2 months, 3 days with troops", 70, True),
        ("1.125 years", 414, False),
        ("2-3 days", 2, True),
    ],
)
def test_consumables(text, days, is_noted):
    result = with_line(f"Consumables: {text}")
    assert result.ship.spec.consumables_days == days
    assert is_quoted(f"Consumables: {text}", result) == is_noted


@pytest.mark.parametrize(
    ("text", "living", "droids"),
    [
        ("1, 1 astromech droid", 1, 1),
        ("1 + astromech", 1, 1),
        ("1 (plus an astromech droid)", 1, 1),
        ("1 and astromech droid (can coordinate)", 1, 1),
        ("1 with an R2 unit", 1, 1),
        ("2; 2 R5 units", 2, 2),
        ("2 (pilot, astromech)", 1, 1),
        ("12, 150 droids", 12, 150),
        ("1 droid", 0, 1),
        ("200 (droids)", 0, 200),
        ("1 (pilot or droid)", 1, 0),
        ("None (droid brain)", 0, 0),
        ("1 and a droid brain", 1, 0),
        ("1 (can coordinate with 1 astromech droid)", 1, 0),
        ("1 (astromech optional)", 1, 0),
        ("1 (no droid)", 1, 0),
        ("2 with a slave rig", 2, 0),
        ("4; droids; 2", 4, 2),
        ("1 (pilot), 1 (navigator)", 2, 0),
        ("1 pilot, 1 co-pilot (can coordinate)", 2, 0),
        ("4/ gunners 3", 7, 0),
        ("4, gunners: 2 or 3", 6, 0),
        ("Pilot", 1, 0),
        ("Pilot, co-pilot and tail gunner", 3, 0),
        ("1 pilot, 1 co-pilot, 2 gunners", 4, 0),
        ("2 gunners, 1 pilot", 3, 0),
        ("4, gunners; 3", 7, 0),
        ("4; gunners - 3", 7, 0),
        ("4, gunners. 3", 7, 0),
        ("4, gunners, 3", 7, 0),
        ("4 gunners 3", 7, 0),
        ("4,3 gunners", 7, 0),
        ("4 (gunners: 3)", 7, 0),
        ("4 (gunners 3)", 7, 0),
        ("4 (+3 gunners)", 7, 0),
        ("4, 120 gunners", 124, 0),
        ("4, gunners: 3, 2 droids", 7, 2),
        ("4, skeleton: 1/+5, 3 gunners", 7, 0),
        ("4, including 3 gunners", 4, 0),
        ("4, gunners: 3 (included in crew)", 4, 0),
        ("4, gunners: none", 4, 0),
        ("4 (2 pilots, 2 gunners)", 4, 0),
        ("2 (1 can coordinate), gunners: 4", 6, 0),
        ("36, 755, gunners: 1.330", 36_755 + 1330, 0),
        ("30 to 165, depending upon configuration", 30, 0),
        ("2, or 1 with a slave rig", 2, 0),
        ("2, 1/+5", 2, 0),
    ],
)
def test_crew(text, living, droids):
    result = with_line(f"Crew: {text}")
    assert (result.ship.spec.crew.living, result.ship.spec.crew.droids) == (living, droids)
    assert is_quoted("Read “Crew", result)


@pytest.mark.parametrize(
    "text",
    ["4, skeleton: 2/+10", "4; Skeleton Crew 2/+10", "4 (skeleton: 2/+10)", "3, gunners: 1, skeleton; 2/+10"],
)
def test_a_skeleton_crew_is_kept_and_not_counted(text):
    spec = with_line(f"Crew: {text}").ship.spec
    assert (spec.crew.living, spec.printed.skeleton_crew) == (4, "2/+10")


@pytest.mark.parametrize(
    ("text", "standard", "steerage"),
    [
        ("8 (troops), 4 (prisoners)", 0, 12),
        ("6, 20 troops", 6, 20),
        ("6 plus 20 troops", 6, 20),
        ("6 (plus 20 troops)", 6, 20),
        ("6 (guests) / 20 (troops)", 6, 20),
        ("6 guests 20 troops", 6, 20),
        ("12, 150 troops", 12, 150),
        ("1,200 (troops); 1,000 (colonists)", 1000, 1200),
        ("20 (8 troops, 12 guests)", 12, 8),
        ("6\nTroops: 20", 6, 20),
        ("8 or 20 troops", 8, 0),
        ("8, or 20 troops", 8, 0),
        ("8 (20 troops in a pinch)", 8, 0),
        ("4 (long trips), 10 (short trips)", 4, 0),
        ("20, including 8 troops", 20, 0),
        ("40 troops and 2 AT-ST walkers", 0, 40),
        ("Up to 600, depending upon configuration", 600, 0),
        ("20 or 50 tons of cargo", 20, 0),
        ("a dozen", 12, 0),
    ],
)
def test_groups_of_passengers_are_added_and_alternatives_are_not(text, standard, steerage):
    result = with_line(f"Passengers: {text}")
    passengers = result.ship.spec.passengers
    assert (passengers.get("standard", 0), passengers.get("steerage", 0)) == (standard, steerage)
    assert result.unread == []


@pytest.mark.parametrize("text", ["-1D", "−1D", "–2D+1", "-2"])
def test_dice_below_zero_are_zero_and_named(text):
    result = with_line(f"Maneuverability: {text}")
    assert not result.ship.spec.maneuverability
    assert is_quoted(f"“Maneuverability: {text}” as 0D", result)


def test_a_sensor_with_dice_below_zero_keeps_its_range():
    result = with_line("Passive: 10/-1D")
    assert result.ship.as_file()["spec"]["sensors"] == {"passive": {"range": 10}}
    assert is_quoted("10/-1D", result)


@pytest.mark.parametrize(("text", "multiplier"), [("x1.125", 1.125), ("x¾", 0.75), ("x1 1/2", 1.5), ("x0,5", 0.5)])
def test_a_multiplier_is_never_thousands(text, multiplier):
    assert spec_with(f"Hyperdrive: {text}")["hyperdrive"] == multiplier


@pytest.mark.parametrize("text", ["x2 (backup x10)", "x2, x10 backup", "x2/x10", "Class 2, back-up class 10"])
def test_a_backup_on_the_hyperdrive_line(text):
    spec = spec_with(f"Hyperdrive: {text}")
    assert (spec["hyperdrive"], spec["backup_hyperdrive"]) == (2, 10)


@pytest.mark.parametrize(
    ("text", "flies", "kept"),
    [
        ("295; 850 kmh", True, ""),
        ("295;850 km/h.", True, ""),
        ("350; 1,050 kmh", True, "350; 1,050 kmh"),
        ("295; 850 kmh (100; 300 kmh under water)", True, "295; 850 kmh (100; 300 kmh under water)"),
        ("Yes", True, ""),
        ("N/A", False, ""),
    ],
)
def test_an_atmosphere_is_kept_where_it_is_not_the_tables(text, flies, kept):
    result = with_line(f"Atmosphere: {text}")
    assert (result.ship.spec.atmospheric, result.ship.spec.printed.atmosphere) == (flies, kept)
    assert result.unread == []


@pytest.mark.parametrize(
    "line", ["Nav Computer: Limited (two jumps)", "Skill: Space transports: Tern", "Length: 30 cubits"]
)
def test_words_that_the_ship_cannot_keep_are_quoted(line):
    assert is_quoted(line, with_line(line, "Scale: Starfighter"))


def test_the_source_and_carried_craft_are_kept():
    result = with_line("Source: Far Orbit, p. 12\nStarfighter Complement: 2 squadrons\nCarried Craft: 1 shuttle")
    printed = result.ship.spec.printed
    assert printed.source == "Far Orbit, p. 12"
    assert printed.carried_craft == "2 squadrons (starfighter complement); 1 shuttle"
    assert result.unread == []


def test_a_printed_value_that_is_too_long_to_keep_is_whole_in_the_notes():
    line = f"Source: {'Far Orbit ' * 30}".strip()
    result = with_line(line)
    assert result.ship.spec.printed.source.startswith("Far Orbit")
    assert result.unread == [line]
