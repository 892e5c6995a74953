import pytest

from rules.d6.system import D6
from rules.engine.text_import import read_stat_blocks
from rules.shipped import shipped_tables

TABLES = shipped_tables(D6)
SHIP = "Craft: Tern\nScale: {}\nSpace: 5\nHull: 4D\nWeapons:\n"


def read(weapons, scale="Starfighter"):
    [found] = read_stat_blocks(SHIP.format(scale) + weapons, TABLES)
    return found


def read_one(heading, lines="", damage="4D", scale="Starfighter"):
    found = read(f"{heading}\nFire Arc: Front\n{lines}\nFire Control: 2D\nDamage: {damage}", scale)
    [weapon] = found.ship.spec.weapons
    return weapon, " ".join(found.assumed), found.unread


@pytest.mark.parametrize(
    ("heading", "mounts", "linked"),
    [
        ("6 Ion Cannons (fire-linked in groups of three)", 2, 3),
        ("6 Ion Cannons (linked in threes)", 2, 3),
        ("4 Ion Cannons (fire-linked two and two)", 2, 2),
        ("6 Ion Cannons (2 fire-linked banks of 3)", 2, 3),
        ("6 Ion Cannons (fire-linked in two groups)", 2, 3),
        ("6 Ion Cannons (3 fire-linked pairs)", 3, 2),
        ("8 Ion Cannons (firelinked, 4 per turret)", 2, 4),
        ("2 pairs of Ion Cannons (fire-linked in pairs)", 2, 2),
        ("Ion Cannons x6 (fire-linked in sets of 3)", 2, 3),
        ("Ion Cannons × 2 (3 fire-linked in each)", 2, 3),
        ("2 Ion Cannons (fire-linked in pairs)", 1, 2),
    ],
)
def test_linked_groups(heading, mounts, linked):
    weapon, _, _ = read_one(heading)
    assert (weapon.count, weapon.linked, weapon.label) == (mounts, linked, "Ion Cannons")


@pytest.mark.parametrize("remark", ["can be fire-linked in pairs", "fire-linked in groups of 4", "not linked"])
def test_a_link_that_is_not_made_is_named_as_assumed(remark):
    weapon, assumed, _ = read_one(f"6 Ion Cannons ({remark})")
    assert (weapon.count, weapon.linked, weapon.label) == (6, None, "Ion Cannons")
    assert "separate mounts" in assumed
    assert remark in assumed


@pytest.mark.parametrize(
    ("remark", "each"),
    [
        ("(8 torpedoes; 4 per launcher)", 4),
        ("(4 each, 8 total)", 4),
        ("(8 torpedoes total)", 4),
        ("(total of eight torpedoes)", 4),
        ("(8 carried)", 4),
        ("(carries 8)", 4),
        ("(8 rds onboard)", 4),
        ("(2 x 4 torpedoes)", 4),
        ("(8-round shared magazine)", 4),
        ("(four torpedoes apiece)", 4),
        ("(each holds 4)", 4),
        ("(each with 4 torpedoes)", 4),
        ("[4 torps/tube]", 4),
        ("(3 torpedoes)", 3),
        ("(7 torpedoes in all)", 4),
        ("(1,200 torpedoes each)", 1200),
        ("(fire-linked, 3 torpedoes each)", 6),
        ("(fire-linked) (6 torpedoes)", 6),
        ("(fire-linked in groups of 2, 6 torpedoes)", 6),
    ],
)
def test_rounds_in_a_heading_are_shared_among_the_mounts(remark, each):
    weapon, _, _ = read_one(f"2 Torpedo Launchers {remark}")
    assert (weapon.ammo_loaded, weapon.ammo_capacity, weapon.label) == (each, each, "Torpedo Launchers")


@pytest.mark.parametrize(
    ("value", "loaded", "capacity"),
    [("8 (4 per launcher)", 4, 4), ("6 (each)", 6, 6), ("16", 8, 8), ("12 total", 6, 6), ("2 of 5 each", 2, 5)],
)
def test_an_ammo_line(value, loaded, capacity):
    weapon, _, _ = read_one("2 Missile Tubes", f"Ammo: {value}")
    assert (weapon.ammo_loaded, weapon.ammo_capacity) == (loaded, capacity)


def test_rounds_that_may_be_each_or_all_are_named_as_assumed():
    assert "8 is taken for all its rounds, so each mount has 4" in read_one("2 Missile Tubes (8 missiles)")[1]


@pytest.mark.parametrize("name", ["MG7 Torpedo Launcher", "Mk 2 Missile Launcher", "Type-4 Torpedo Tube"])
def test_a_model_number_is_not_ammunition(name):
    weapon, assumed, _ = read_one(name)
    assert (weapon.ammo_loaded, weapon.label) == (1, name)
    assert "no ammunition is given" in assumed


@pytest.mark.parametrize("name", ["Bomb Rack (12 bombs)", "Laser (each wing)"])
def test_a_remark_that_is_not_read_stays_in_the_name(name):
    assert read_one(name)[0].label == name


def test_a_remark_that_is_read_in_part_is_named():
    weapon, assumed, _ = read_one("Torpedo Tube (6 heavy torpedoes)")
    assert (weapon.label, weapon.ammo_loaded) == ("Torpedo Tube", 6)
    assert "6 heavy torpedoes" in assumed


@pytest.mark.parametrize(
    "effect",
    [
        "-1D to the target's fire control",
        "−2D",
        "+1D damage to other weapons",
        "Disables 1D systems",
        "Reduces shields by 1D",
        "+2D to sensor difficulty",
        "2D penalty on piloting",
        "None, but the target loses 1D of maneuverability",
        "Blinds the sensors of any ship that it hits for 1D rounds",
    ],
)
def test_an_effect_is_not_damage_and_goes_to_the_notes(effect):
    weapon, _, unread = read_one("Scrambler Beam", damage=effect)
    assert (str(weapon.damage), unread) == ("0D", [f"Damage: {effect}"])


@pytest.mark.parametrize("damage", ["Up to 4D", "4D ionization", "Ion 4D", "4D (-1D at long range)", "4D to shields"])
def test_damage_with_words(damage):
    assert str(read_one("Ion Cannon", damage=damage)[0].damage) == "4D"


@pytest.mark.parametrize(
    ("ship", "lines", "kind"),
    [
        ("Capital", "Skill: Starship gunnery", "laser"),
        ("Capital", "Skill: Starfighter Gunnery: quad lasers", "laser"),
        ("Starfighter", "Skill: Capital ship gunnery", "capital-laser"),
        ("Capital", "Scale: Capital\nSkill: Starship gunnery", "capital-laser"),
    ],
)
def test_the_gunnery_skill_gives_the_scale_unless_one_is_stated(ship, lines, kind):
    weapon, assumed, _ = read_one("Laser Cannons", lines, scale=ship)
    assert weapon.type == kind
    assert "skill" in assumed


def test_another_skill_goes_to_the_notes():
    assert read_one("Blaster Cannon", "Skill: Vehicle blasters")[2] == ["Skill: Vehicle blasters"]


def test_printed_ranges_and_crew_are_kept_where_they_are_not_the_tables():
    lines = "Crew: 1 (co-pilot)\nSpace Range: 1-2/12/25\nAtmosphere Range: 100-200/1.2/2.5 km"
    weapon, _, unread = read_one("Laser Cannon", lines)
    assert (weapon.crew, weapon.space_range) == ("1 (co-pilot)", "1-2/12/25")
    assert (weapon.atmosphere_range, unread) == ("100-200/1.2/2.5 km", [])
    assert read_one("Laser Cannon", lines.replace(" Range", ""))[0] == weapon
    weapon, _, unread = read_one("Laser Cannon", "Crew: 1\nSpace Range: 1-3 / 12 / 25")
    assert (weapon.crew, weapon.space_range, unread) == ("", "", [])


ROWS = [
    ["Weapon", "Qty", "Arc", "FC", "Dmg", "Ammo"],
    ["Laser Cannons (fire-linked)", "4", "Turret", "2D", "5D", "-"],
    ["Old Torpedoes", "1", "Front", "1D+1", "9D", "6"],
]


def table(cell_separator, start="", end="", rows=ROWS):
    return "".join(f"{start}{cell_separator.join(row)}{end}\n" for row in rows)


TABLE_FORMS = {
    "markdown": table(" | ", "| ", " |", [ROWS[0], [":--"] * 6, *ROWS[1:]]),
    "bold": table("** | **", "| **", "** |"),
    "no outer bars": table(" | "),
    "spreadsheet": table("\t", end="\r"),
    "csv": table('","', '"', '"'),
    "semicolons": table(";"),
    "lined up": "".join("".join(cell.ljust(30) for cell in row) + "\n\n" for row in ROWS),
    "html": "<table>" + table("</td>\n<td>", "<tr><td>", "</td></tr>") + "</table>\n",
    "wiki": '{| class="wikitable"\n' + table(" || ", "|-\n| ") + "|}\n",
    "drawn with lines": table(" │ ", "│ ", " │\n├──┼──┤").removesuffix("├──┼──┤\n"),
    "a column for each weapon": table(" | ", "| ", " |", zip(*ROWS, strict=True)),
    "lined up with a gap": "".join(
        "".join(cell.strip("-").ljust(30) for cell in [*row[:4], row[5], row[4]]) + "\n" for row in ROWS
    ),
    "columns in another order": table("\t", rows=[row[::-1] for row in ROWS]),
}


@pytest.mark.parametrize("form", TABLE_FORMS)
def test_a_table_of_weapons(form):
    found = read(TABLE_FORMS[form] + "Shields: 2D\n")
    assert found.ship.as_file()["spec"]["weapons"] == [
        {"type": "laser", "linked": 4, "fire_control": "2D", "damage": "5D"}
        | {"label": "Laser Cannons", "fire_arc": "Turret"},
        {"type": "torpedo", "fire_control": "1D+1", "damage": "9D", "ammo_capacity": 6, "ammo_loaded": 6}
        | {"label": "Old Torpedoes", "fire_arc": "Front"},
    ]
    assert (str(found.ship.spec.shields), found.unread) == ("2D", [])


def test_a_column_that_is_not_known_goes_to_the_notes_and_is_not_the_ships():
    found = read("Name|Damage|Cost\nLaser|4D|3,000\n")
    assert (found.ship.market_price, found.unread) == (None, ["Laser, Cost: 3,000"])
