"""The Exalted system's terms."""

from rules.engine.display import counted
from rules.engine.glossary import Term
from rules.exalted.crew_dice import POOL_EXAMPLES
from rules.exalted.tables import ExaltedTables


def glossary(tables: ExaltedTables) -> list[Term]:
    return [*_building(), *_power(tables), *_movement(tables), *_crew(), *_defenses(), *_weapons(tables)]


def _building() -> list[Term]:
    return [
        Term(
            "Artifact rating",
            "How rare and powerful the ship is. The rating gives the points that you spend on parts. "
            "Your GM usually sets it. If not, raise it when you run out of points.",
            "Artifact",
            ("artifact",),
        ),
        Term(
            "Frame",
            "The hull. A bigger one takes more damage and holds more people, "
            "but needs more crew and power, and the biggest are slow to turn.",
            fields=("frame",),
        ),
        Term("Repair rating", "The Craft (Magitech) that a mechanic should have to mend this ship.", "Repair rating"),
        Term(
            "Craft (Magitech)",
            "A character's skill at building and mending magical machines.",
            r"Craft \(Magitech\)",
        ),
        Term(
            "Academy of Sorcery",
            "The sorcerers who keep the best parts for their own ships. Ask your GM before you fit one.",
            "Academy",
        ),
    ]


def _power(tables: ExaltedTables) -> list[Term]:
    return [
        Term(
            "Battery",
            "It holds the ship's fuel, and every ship needs one. A bigger battery lasts more days and more shots.",
            fields=("battery",),
        ),
        Term(
            "Mote",
            "One unit of Essence, the magic that fuels the ship. "
            "The frame and drives use motes by the day, shields by the scene, and weapons by the shot.",
            "motes?",
            ("battery", "hearthstone"),
        ),
        Term(
            "Hearthstone",
            "A magic gem that refills the battery. Each dot of its rating gives "
            f"{counted(tables.numbers.hearthstone_hours, 'mote')} a day. "
            "It belongs to a character and costs the ship no points, so leave it blank unless you have one.",
            "hearthstones?",
            ("hearthstone",),
        ),
        Term(
            "Endurance",
            "How long a full battery keeps the frame and drives running. Shields and weapons shorten it.",
            "endurance",
            ("battery",),
        ),
        Term("Scene", "One stretch of the story, such as a whole battle.", "scene"),
    ]


def _movement(tables: ExaltedTables) -> list[Term]:
    numbers = tables.numbers
    return [
        Term(
            "Warp drive",
            "It carries the ship between stars, and is no help in docking or a dogfight. "
            "A ship that stays in one system, or rides in a carrier, can go without.",
            fields=("warp_drive",),
        ),
        Term(
            "Brynn",
            "The unit of speed between stars. More Brynns make a shorter journey, and the Travel figures give times.",
            "Brynns?",
            ("warp_drive",),
        ),
        Term(
            "Thrust",
            "How far the thrusters move the ship in one tick. It needs them to dock, land, chase or flee.",
            "thrust",
            ("thrusters",),
        ),
        Term("Tick", "About a second of combat. Actions take a number of ticks.", "ticks?", ("thrusters",)),
        Term(
            "Maneuver",
            "Agility, from the thrusters and the frame. It adds dice to piloting, and makes the ship harder to hit.",
            "Maneuver(?:ability)?",
            ("thrusters",),
        ),
        Term(
            "Boost",
            f"A burst of extra thrust for {counted(numbers.boost_motes, 'mote')} a tick. "
            f"It adds {numbers.boost_difficulty} to the difficulty of piloting and attacks, and can help to dodge.",
            "Boost",
            ("thrusters",),
        ),
    ]


def _crew() -> list[Term]:
    return [
        Term(
            "Wits + Sail",
            "The pilot's dice: two ratings from their character sheet, added. The ship flies and dodges with them. "
            f"With no sheet at hand, try {POOL_EXAMPLES}. They cost no points.",
            r"Wits \+ Sail",
            ("pilot_pool",),
        ),
        Term(
            "Wits + Archery",
            "The gunner's dice: two ratings from their character sheet, added. The ship shoots and parries with them. "
            f"With no sheet at hand, try {POOL_EXAMPLES}. They cost no points.",
            r"Wits \+ Archery",
            ("gunner_pool",),
        ),
        Term(
            "Dice and successes",
            "You roll ten-sided dice, and each 7 or more is a success. A 10 counts twice, except for damage.",
            "success(?:es)?",
            ("pilot_pool", "gunner_pool"),
        ),
        Term(
            "Crew",
            "The people who run the ship. Too few for the frame lose dice on every roll. Left blank, the crew is full.",
            fields=("crew",),
        ),
    ]


def _defenses() -> list[Term]:
    return [
        Term(
            "Soak",
            "What is taken off each hit's damage before it is rolled. The frame's armor and the shields add together.",
            "soak|Armor(?=:)",
            ("frame", "shields"),
        ),
        Term(
            "Hardness",
            "A hit whose damage is no more than the shields' hardness does nothing at all.",
            "hardness",
            ("shields",),
        ),
        Term(
            "B, L and A",
            "The three kinds of damage: bashing from solid shot and crashes, lethal from explosives, "
            "and aggravated from Essence weapons. Soak and hardness have a figure for each.",
            r"\d+B/\d+L/\d+A|\d+[BLA]",
            ("frame", "shields", "weapons.*.type"),
        ),
        Term(
            "Health levels",
            "The boxes that damage fills, in order: Undamaged, Minor, Critical, Inoperative and Destroyed. "
            "The number after each x is how many there are. Shields fail when the Undamaged ones are full.",
            "(?:Health|Undamaged) levels",
        ),
        Term(
            "Dodge DV",
            "The Defense Value of flying out of the way. An attack needs more successes than this to hit.",
            "Dodge DV",
            ("pilot_pool",),
        ),
        Term(
            "Parry DV",
            "The Defense Value of shooting an attack down. Only an Essence weapon can parry another.",
            "Parry DV",
            ("gunner_pool",),
        ),
    ]


def _weapons(tables: ExaltedTables) -> list[Term]:
    weapon = ("weapons.*.type",)
    return [
        Term("Accuracy", "Dice that the weapon adds to the gunner's attack, or takes from it.", "Accuracy", weapon),
        Term("Rate", "The most shots that the weapon can fire in one action.", "Rate", weapon),
        Term("Weapon speed", "The ticks before the gunner acts again. Lower is faster.", r"Speed(?= \d)", weapon),
        Term("Weapon defense", "What the weapon adds to the gunner's dice to parry.", "Defense(?= [+−n][^ ]*[,)])"),
        Term("Ballistic", "It fires something solid, which active defense helps to shoot down.", "ballistic"),
        Term("Essence weapon", "It fires raw magic, and does aggravated damage.", "Essence weapons?"),
        Term("Overwhelming", "The fewest damage dice that a hit rolls, however much is soaked.", "Overwhelming"),
        Term(
            "Disrupting",
            f"A hit takes {counted(tables.numbers.disruption_penalty, 'die', 'dice')} from the target's rolls "
            "for an action, and from those of ships next to it. The i marks an internal penalty, which removes dice.",
            "disrupting",
        ),
    ]
