"""The modular system's terms."""

from rules.engine.display import number
from rules.engine.glossary import Term
from rules.modular.tables import ModularTables


def glossary(tables: ModularTables) -> list[Term]:
    return [*_hull(tables), *_engines(), *_combat(tables)]


def _hull(tables: ModularTables) -> list[Term]:
    return [
        Term(
            "Slot",
            "A unit of room in the hull. The size sets how many there are, and engines, weapons and bays fill them.",
            "slots?",
            ("size", "custom.*.slots"),
        ),
        Term("Cargo bay", "A slot given over to freight. It holds more on a bigger hull.", fields=("cargo_bays",)),
        Term(
            "Docking bay",
            "A door for carried ships, which lets one in or out each turn. "
            f"They take {number(tables.numbers.docking_factor)} × their mass in cargo space.",
            "docking bays?",
            ("docking_bays", "docked_tons"),
        ),
        Term(
            "Life support",
            "The most people that the ship keeps alive, crew and passengers together.",
            "life support",
            ("passengers",),
        ),
        Term(
            "Automation",
            "Machines that do the work of missing crew. Damage that would hurt crew breaks them instead.",
            "automation|automated",
            ("automation",),
        ),
        Term("Backup", "A spare for equipment that every hull comes with, in case that is damaged.", "backups?"),
    ]


def _engines() -> list[Term]:
    return [
        Term("Booster", "An engine for speed: the spaces that the ship moves in a turn.", "boosters?", ("boosters",)),
        Term(
            "Thruster", "An engine for turning: how sharply the ship can change course.", "thrusters?", ("thrusters",)
        ),
        Term(
            "Fractions of a move",
            "What is left over carries to the next turn, so a speed of 1½ moves 1 space, then 2.",
            "(?:Speed|Turning)(?=:|$)",
            ("boosters", "thrusters"),
        ),
        Term("Station", "A hull that can't fly, because it lacks a booster or a thruster.", "station"),
        Term(
            "Hyperdrive",
            "It jumps between stars. Plotting a jump takes some turns, and leaving early risks damage or getting lost.",
            "hyperdrives?",
            ("hyperdrives",),
        ),
        Term(
            "Nav computer and astromech port",
            "A hyperdrive needs one or the other to plot its jumps. The port is a socket for a navigator droid.",
            "nav computers?|astromech ports?",
            ("nav_computers", "astromech_ports"),
        ),
    ]


def _combat(tables: ModularTables) -> list[Term]:
    return [
        Term(
            "Weapon size (w1, w2…)",
            "The number after the w is the slots that the weapon fills, so a w2 fills 2. "
            "A w0 is too small to fill any, and has a limit of its own.",
            r"w\d+",
            ("weapons.*.type",),
        ),
        Term(
            "Weapon position",
            "A place on the hull for one weapon. A position takes a weapon of its own size or smaller, down to w1.",
            "(?:weapon )?positions?",
            ("weapons.*.type",),
        ),
        Term(
            "Fixed or turret",
            "A fixed gun is aimed by turning the ship, and gets its attack bonus. A turret has its own bonus.",
            "fixed guns|turret",
            ("weapons.*.mount", "weapons.*.turret_bonus"),
        ),
        Term("Attack bonus", "Added to hit with fixed guns. Small, fast hulls get it from speed.", "Attack bonus"),
        Term(
            "Defense bonus", "It makes the ship harder to hit. Small, agile hulls get it from turning.", "Defense bonus"
        ),
        Term(
            "HP", "Hit points: the damage that a hull or shield takes before it fails.", "HP", ("armor", "shields.*.hp")
        ),
        Term(
            "Armor upgrade",
            "It adds hull HP. Mind the slots: a later upgrade can fill far more than the first.",
            "armor upgrades?",
            ("armor",),
        ),
        Term(
            "Shield generator",
            "One covers the whole ship. Several each cover a side, and can be angled: HP moves between the sides, "
            f"up to {number(tables.numbers.angling_factor)} × a generator's own.",
            "generators?",
            ("shields.*.hp",),
        ),
    ]
