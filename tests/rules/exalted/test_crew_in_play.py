from rules.play.crew import Crew, Person, Specialty
from tests.rules.exalted.test_play import patrol


def crewed(posts, *weapons, **spec):
    """The worked example's ship, whose Maneuver is 2."""
    ship = patrol(*weapons, **spec)
    ship.vessel.crew = Crew({key if isinstance(key, tuple) else (key, ""): each for key, each in posts.items()})
    return ship


def initial(ship, control):
    return {field.name: field.initial for field in ship.controls[control].fields}


def test_a_pilots_specialty_adds_to_piloting_but_not_to_dodge():
    pilot = Person("Pilot", {"wits": 4, "sail": 5}, Specialty("Starships", "sail", 2))
    ship = crewed({"pilot": pilot}, state={"pilot_pool": 2})
    assert ship["dodge_dv"] == 6
    assert "13 dice (Wits + Sail +9, specialty +2, Maneuver +2)" in ship.do("pilot")
    assert "pilot_pool" not in initial(ship, "crew")


def test_a_gunners_specialty_adds_to_attack_and_parry():
    gunner = Person("Gunner", {"wits": 3, "archery": 3}, Specialty("Beams", "archery", 3))
    ship = crewed({("gunner", "essence-beam"): gunner}, "essence-beam", "torpedo")
    # (3 + 3 + Defense 2 + 3) / 2, rounded up.
    assert ship["parry_dv"] == 6
    assert "11 dice (Wits + Archery +6, specialty +3, Accuracy +2)" in ship.do("attack-essence-beam")
    assert "7 dice (Wits + Archery +7)" in ship.do("attack-torpedo", out_of_turn="on")


def test_a_targeting_system_uses_the_gunners_own_ability():
    gunner = Person("Gunner", {"wits": 3, "awareness": 5}, Specialty("Beams", "archery", 3))
    ship = crewed({"gunner": gunner}, "torpedo", systems=["targeting"])
    assert "8 dice (Wits + Awareness +8)" in ship.do("attack-torpedo", ability="awareness")


def test_the_gunners_essence_is_the_least_damage():
    ship = crewed({"gunner": Person("Gunner", {"wits": 5, "archery": 5, "essence": 7})}, "mass-driver")
    target = ship.meet(patrol())
    ship.do("attack-mass-driver", target=target, rolled=6)
    assert [blow.dice for blow in ship.state.blows] == [7]


def test_dialogs_start_with_the_dice_of_whoever_holds_the_station():
    sage = Person(
        "Sage",
        {"intelligence": 4, "craft": 3, "perception": 2, "awareness": 1, "sail": 4, "essence": 3},
        Specialty("Drives", "craft", 2),
    )
    ship = crewed({"engineer": sage, "sensors": sage}, systems=["sensors"], state={"offline": ["shields"]})
    assert {"pool": "6", "essence": "3"}.items() <= initial(ship, "scan").items()
    assert initial(ship, "repair")["pool"] == "9"
    assert initial(ship, "maintain")["craft"] == "3"
    assert "9 dice (Intelligence +4, Craft +3, specialty +2)" in ship.do("reroute")
