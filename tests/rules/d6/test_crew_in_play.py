from copy import deepcopy

from rules.d6.play.crew import NAMELESS_CREW, station_dice
from rules.d6.play.current_stats import D6CurrentStats
from rules.dice import Dice
from rules.play.crew import Crew, Person
from tests.support import EXAMPLES
from tests.vessel_in_play import VesselInPlay

D = Dice.parse


def person(name, **skills):
    return Person(name, {skill: D(dice).pips for skill, dice in skills.items()})


def x_wing(crew_skills="", state=(), **posts):
    """Maneuverability 3D, lasers with fire control 3D, torpedoes with 2D, and sensors of 0D, 1D, 2D and 4D."""
    file = deepcopy(EXAMPLES["d6-x-wing"]["ship"])
    file["spec"]["printed"] = {"crew_skills": crew_skills}
    ship = VesselInPlay(file, **dict(state))
    ship.lasers, ship.torpedoes = D6CurrentStats(ship.vessel).weapons
    _, torpedo_post = ship.play.crew.weapons(ship.vessel)
    keys = {"torpedoes": ("gunner", torpedo_post)}
    ship.vessel.crew = Crew({keys.get(station, (station, "")): holder for station, holder in posts.items()})
    return ship


def pools(ship):
    panels = [panel for panel in ship.play.sheet(ship.vessel) if panel.title == "Crew"]
    return [fact.values[0] for panel in panels for fact in panel.facts]


def test_a_ship_with_no_crew_of_either_kind_has_no_dice():
    ship = x_wing()
    assert station_dice(ship.vessel, "pilot") is None
    assert pools(ship) == []
    assert "Roll to hit with gunnery + 3D." in ship.controls[f"fire-{ship.lasers}"].note


def test_each_pool_is_the_skill_and_what_the_ship_adds():
    ace = person("Ace", piloting="5D+2", astrogation="3D", gunnery="4D+1", shields="3D+2", sensors="2D", repair="4D")
    ship = x_wing(pilot=ace, gunner=ace, shields=ace, sensors=ace, engineer=ace)
    assert pools(ship) == ["8D+2", "3D", "3D+2", "2D", "3D", "4D", "6D", "4D", "7D+1", "6D+1"]
    assert "Roll to hit with 7D+1 (gunnery 4D+1 + fire control 3D)." in ship.controls[f"fire-{ship.lasers}"].note


def test_ionization_takes_from_the_ships_dice_and_not_the_crews():
    ace = person("Ace", piloting="5D", gunnery="4D")
    assert pools(x_wing(state={"ionized": 3}, pilot=ace, gunner=ace)) == ["5D", "4D", "4D"]


def test_a_weapons_own_gunner_comes_before_the_ships():
    ship = x_wing(gunner=person("Ace", gunnery="4D"), torpedoes=person("Bomber", gunnery="6D"))
    assert station_dice(ship.vessel, "gunner", ship.lasers) == (D("4D"), "Ace")
    assert station_dice(ship.vessel, "gunner", ship.torpedoes) == (D("6D"), "Bomber")


def test_the_nameless_crew_fills_empty_stations_and_blank_skills():
    printed = "Starfighter piloting 4D, starship gunnery 3D+1, astrogation 2D"
    ship = x_wing(printed, pilot=person("Ace", piloting="6D"))
    assert station_dice(ship.vessel, "pilot") == (D("6D"), "Ace")
    assert station_dice(ship.vessel, "gunner", ship.lasers) == (D("3D+1"), NAMELESS_CREW)
    assert station_dice(ship.vessel, "navigator") == (D("2D"), NAMELESS_CREW)
    assert station_dice(ship.vessel, "shields") is None


def test_a_crew_roll_succeeds_on_a_tie():
    ship = x_wing(pilot=person("Ace", piloting="2D+1"))
    faces = [2, 3, 3, 3, 3]
    assert "5D+1 (piloting 2D+1 + maneuverability 3D): 15. It needed 15, and succeeds." in ship.do(
        "crew-roll", faces, difficulty=15
    )
    assert "It needed 15, and fails." in ship.do("crew-roll", difficulty=15, rolled=14)
