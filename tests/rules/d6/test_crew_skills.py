import pytest

from rules.d6.crew_skills import SKILLS, crew_dice, read_crew_skills
from tests.rules.shorthands import d6, evaluated


def codes(dice):
    return {skill: str(each) for skill, each in dice.items()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Starfighter piloting 4D+1, starship gunnery 4D", {"piloting": "4D+1", "gunnery": "4D"}),
        ("Astrogation 3D, capital ship shields 2D+2", {"astrogation": "3D", "shields": "2D+2"}),
        ("Starfighter Pilot: 4d; S.Shields: 3D + 2.", {"piloting": "4D", "shields": "3D+2"}),
        ("Space transports: YT-1300 5D sensors 3D+4", {"piloting": "5D", "sensors": "4D+1"}),
        ("space transports repair 4D", {"repair": "4D"}),
        ("starship weapon repair 5D, repair 3D", {"repair": "3D"}),
        ("Astrogation, sensors and shields 3D", {"astrogation": "3D", "sensors": "3D", "shields": "3D"}),
        ("5D piloting, 4D in gunnery and shields", {"piloting": "5D", "gunnery": "4D", "shields": "4D"}),
        ("starship gun\u00ad nery 4D", {"gunnery": "4D"}),
        ("Varies, but typically piloting 3D-5D", {"piloting": "3D"}),
        ("Blaster 4D, droid repair 5D, computer programming/repair 3D, vehicle gunnery 2D", {}),
        ("All appropriate skills at 6D*", dict.fromkeys(SKILLS, "6D")),
        ("4D", dict.fromkeys(SKILLS, "4D")),
        ("Gunnery 5D, all others 3D", dict.fromkeys(SKILLS, "3D") | {"gunnery": "5D"}),
        ("Piloting 999D, gunnery 4D", {"gunnery": "4D"}),
        ("Varies by pilot", {}),
        ("", {}),
    ],
)
def test_reading(text, expected):
    assert codes(read_crew_skills(text)) == expected


MIXED = (
    "Starfighter piloting 6D, space transports 5D, capital ship piloting 4D, starship gunnery 3D, capital gunnery 2D"
)


@pytest.mark.parametrize(
    ("ship_class", "weapon_scale", "piloting", "gunnery"),
    [
        ("starfighter", "", "6D", "3D"),
        ("transport", "", "5D", "3D"),
        ("transport", "capital", "5D", "2D"),
        ("capital-transport", "", "5D", "2D"),
        ("capital", "", "4D", "2D"),
        ("capital", "starfighter", "4D", "3D"),
    ],
)
def test_the_skill_that_suits_the_ship_and_weapon_is_taken(ship_class, weapon_scale, piloting, gunnery):
    calculation = evaluated(d6(ship_class, printed={"crew_skills": MIXED})).calculation
    assert codes(crew_dice(calculation, weapon_scale)) == {"piloting": piloting, "gunnery": gunnery}
