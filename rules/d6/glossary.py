"""The D6 system's terms."""

from rules.d6.tables import D6Tables
from rules.engine.display import counted, number
from rules.engine.glossary import Term


def glossary(tables: D6Tables) -> list[Term]:
    return [*_pricing(tables), *_hull_and_drives(tables), *_weapons_and_sensors(), *_crew_and_supplies(tables)]


def _pricing(tables: D6Tables) -> list[Term]:
    return [
        Term(
            "Class",
            "What the ship is built as. It sets the limits on hull, shields and speed, and scales most prices.",
            fields=("ship_class",),
        ),
        Term(
            "Scale",
            "Starfighter or capital. Across scales, the smaller side hits and dodges more easily, "
            "and the larger side does and resists more damage.",
            "scale",
            ("ship_class",),
        ),
        Term(
            "Dice and pips",
            "3D+1 means roll three six-sided dice and add 1. The +1 is a pip. "
            "Three pips make a die, so the steps run 3D, 3D+1, 3D+2, 4D.",
            r"pips?|\d+D\+[12]",
            ("hull", "shields", "maneuverability", "weapons.*.fire_control", "weapons.*.damage"),
        ),
        Term(
            "Mass modifier",
            "How much ship there is to move and protect: the cost of the independent systems ÷ "
            f"{number(tables.numbers.mass_divisor)}. It multiplies the price of hull, shields and drives, "
            "so more guns or cargo make those dearer too.",
            "mass modifier",
            ("hull", "shields", "space", "hyperdrive", "rulings.mass_floor", "rulings.mass_from"),
        ),
        Term(
            "Independent systems",
            "What the ship carries: weapons, sensors, cargo, passengers, bays and accessories. "
            "They set its mass modifier.",
            "independent(?: systems)?",
        ),
        Term(
            "Dependent systems",
            "Hull, shields, maneuverability and drives, whose prices depend on the mass modifier.",
            "dependent(?: systems)?",
        ),
        Term(
            "Base Cost",
            "The ship's total under these rules. Design time and building costs follow from it. It is no sale price.",
            "Base Cost",
        ),
        Term(
            "Wild Die",
            "One die of every roll. A 6 adds and is rolled again, and a 1 may bring a Complication: a mishap.",
            "Wild Die",
            ("rulings.wild_one",),
        ),
    ]


def _hull_and_drives(tables: D6Tables) -> list[Term]:
    numbers = tables.numbers
    return [
        Term("Hull", "The dice that the ship rolls to resist damage.", "Hull(?=:)", ("hull",)),
        Term(
            "Particle shields",
            "The part of the hull's dice that is lost while they are lowered, as to launch a missile or a craft.",
            "particle shields?",
        ),
        Term(
            "Shields",
            "Ray shields add their dice to the hull's against energy weapons, but not against missiles or ion cannons.",
            "Shields(?=:)",
            ("shields",),
        ),
        Term(
            "Maneuverability",
            "Dice added to the pilot's skill to dodge and to fly through danger.",
            "Maneuverability",
            ("maneuverability",),
        ),
        Term(
            "Space",
            "Speed below light: the units of distance that the ship covers in a move. Ranges use the same units.",
            r"Space(?=:| \d)",
            ("space",),
        ),
        Term(
            "Hyperdrive multiplier",
            "It multiplies the time of a journey between stars, so lower is faster: ×4 takes twice as long as ×2. "
            f"The fastest allowed is ×{number(numbers.fastest_hyperdrive)}. A backup is a slow spare, to limp home on.",
            "Hyperdrive (?:Multiplier|Backup)",
            ("hyperdrive", "backup_hyperdrive"),
        ),
        Term(
            "Drop-ship",
            f"A slow lander that moves {number(numbers.drop_ship_descent)} times as fast while it dives at a planet.",
            "drop-ship",
            ("drop_ship",),
        ),
        Term(
            "Baffled drive",
            "A slow, quiet drive for sneaking with the power down. "
            f"It adds {number(numbers.baffled_stealth)} to the difficulty of detecting the ship, "
            "and burns its own tanks.",
            "baffled drive",
            ("baffled_space",),
        ),
    ]


def _weapons_and_sensors() -> list[Term]:
    return [
        Term("Fire control", "Dice added to the gunner's skill to hit.", "Fire control", ("weapons.*.fire_control",)),
        Term("Damage", "Dice rolled against the target's hull and shields after a hit.", fields=("weapons.*.damage",)),
        Term(
            "Fire-linked",
            "Barrels that fire together as one weapon. They are bought as one mount, with one damage roll.",
            "fire-linked",
            ("weapons.*.linked", "weapons.*.count"),
        ),
        Term(
            "Fire arc",
            "The side that a weapon can shoot to: front, left, right or back. A turret covers all four.",
            "Fire arc",
            ("weapons.*.fire_arc",),
        ),
        Term("Space range", "A weapon's short, medium and long range. Further is harder to hit.", "Space Range"),
        Term(
            "Gravity well constant",
            "The radius within which a projector stops jumps to hyperspace. Further out, it makes them harder.",
            "Gravity Well Constant",
        ),
        Term(
            "Sensor modes",
            "Passive only listens. Scan sweeps all around, Search looks far in one direction, and Focus studies "
            "one small area. Each has a range, and dice that add to the operator's skill.",
            "(?:Passive|Scan|Search|Focus)(?=:)",
            ("sensors.*.range",),
        ),
    ]


def _crew_and_supplies(tables: D6Tables) -> list[Term]:
    numbers = tables.numbers
    return [
        Term(
            "Seated and berthed crew",
            "Seated crew have only a place to work, as in a fighter. Berthed crew have a bunk too, for long voyages.",
            "berthed",
            ("crew.seated", "crew.berthed"),
        ),
        Term(
            "Consumables",
            "How long the food, air and fuel last. "
            f"A week is {counted(numbers.week_days, 'day')}, a month {number(numbers.month_days)} "
            f"and a year {number(numbers.year_days)}.",
            "Consumables",
            ("consumables_days",),
        ),
        Term(
            "Drop tanks",
            "Outside tanks that give a starfighter more days, and cost it speed and agility until they are dropped.",
            "drop tanks?",
            ("drop_tanks",),
        ),
    ]
