"""D6 ships under tables with parts that have effects."""

from tests.rules.shorthands import d6, sensors, weapon, with_edition

PLATING = "accessories.house--plating"
PLATING_EFFECTS = [("hull", "1D"), ("space", "-1")]
EVERY_EFFECT = [
    *PLATING_EFFECTS,
    ("shields", "2"),
    ("maneuverability", "-1D"),
    ("cargo_tons", "1/2", "multiply"),
    ("cargo_tons", "-10"),
    ("consumables_days", "5"),
    ("fire_control", "1D"),
    ("damage", "1D+1"),
    ("sensor_dice", "1"),
]


def effect(stat, amount, change="add", part=PLATING):
    return {"part": part, "stat": stat, "amount": amount, "change": change}


def with_plating(ship, effects=PLATING_EFFECTS, limits=(), name="Armor plating", note=""):
    return with_edition(
        ship,
        accessories={"house--plating": {"name": name, "price": "5000", "note": note}},
        effects={f"house--effect-{index}": effect(*each) for index, each in enumerate(effects)},
        limits=dict(limits),
    )


def transport(platings=1, **spec):
    return d6(**{"cargo_tons": 100, "hull": "4D", "space": 5, "accessories": {"house--plating": platings}} | spec)


def gunboat(platings=1, **spec):
    """It has every stat that an effect can change."""
    fittings = {
        "shields": "1D",
        "maneuverability": "2D",
        "consumables_days": 30,
        "sensors": sensors(passive=(15, "0D"), scan=(30, "1D")),
        "weapons": [weapon("laser", "2D", "4D", count=2)],
    }
    return transport(platings, **fittings | spec)
