import pytest

from tests.rules.shorthands import d6, modular, weapon, with_edition
from tests.support import EXAMPLES

pytestmark = pytest.mark.django_db
URL = "/api/v1/odds"
X_WING = EXAMPLES["d6-x-wing"]["ship"]
FIGHTER = d6("starfighter", hull="2D", maneuverability="2D")
CRUISER = d6("capital", hull="3D+2", shields="2D", space=4, weapons=[weapon("capital-laser", "3D", "4D")])
BANDS = ("none", "shields", "light", "heavy", "severe", "destroyed")
LASERS_AT_FIGHTER = (0.013319, 0.030500, 0.129266, 0.223909, 0.206012, 0.396994)


def post(client, **changes):
    body = {"attacker": X_WING, "defender": FIGHTER, "weapon": 0, "gunnery": "4D", "range": "medium"} | changes
    return client.post(URL, body, content_type="application/json")


@pytest.mark.parametrize(
    ("shot", "hit", "results"),
    [
        ({}, 0.988035, LASERS_AT_FIGHTER),
        ({"dodge": None}, 0.988035, LASERS_AT_FIGHTER),
        ({"dodge": "4D+1"}, 0.665498, LASERS_AT_FIGHTER),
        (
            {"defender": CRUISER, "weapon": 1, "range": "long"},
            0.983887,
            (0.574022, 0.178533, 0.149385, 0.059262, 0.021103, 0.017695),
        ),
        (
            {"attacker": CRUISER, "defender": X_WING, "gunnery": "4D+2", "range": "short", "dodge": "5D"},
            0.006938,
            (0.011152, 0.023016, 0.081762, 0.135538, 0.142597, 0.605935),
        ),
    ],
)
def test_the_worked_shots(client, shot, hit, results):
    assert post(client, **shot).json() == {
        "hit": pytest.approx(hit, abs=5.1e-7),
        "results": pytest.approx(dict(zip(BANDS, results, strict=True)), abs=5.1e-7),
    }


def test_a_files_own_rules_hold(client):
    attacker = with_edition(X_WING, constants={"long_range_difficulty": {"value": "15"}})
    defender = FIGHTER | {"edition": attacker["edition"]}
    assert post(client, attacker=attacker, defender=defender, range="long").json()["hit"] == pytest.approx(0.988035)


def test_a_tractor_beam_does_no_damage_but_may_capture(client):
    answer = post(client, attacker=d6(weapons=[weapon("tractor", "2D", "1D")]), defender=d6(hull="1D")).json()
    assert (answer["results"]["none"], answer["captures"]) == (1, pytest.approx(4 / 7))


def test_the_largest_dice_are_answered(client):
    ship = d6(hull="100D", shields="100D", maneuverability="100D", weapons=[weapon("laser", "100D", "100D")])
    answer = post(client, attacker=ship, defender=ship, gunnery="100D", dodge="100D").json()
    assert 0.5 < answer["hit"] < 0.51
    assert answer["results"]["none"] == 1


@pytest.mark.parametrize(
    ("shot", "field", "message"),
    [
        ({"weapon": 2}, "weapon", "run from 0 to 1"),
        ({"weapon": -1}, "weapon", "negative"),
        ({"weapon": True}, "weapon", "number"),
        ({"attacker": FIGHTER}, "weapon", "no weapons"),
        ({"attacker": d6(weapons=[{}])}, "weapon", "no type"),
        ({"attacker": d6(weapons=[weapon("gravity-well", "1D", "1D")])}, "weapon", "no roll to hit"),
        ({"gunnery": "101D"}, "gunnery", "100D"),
        ({"dodge": "fast"}, "dodge", "like 4D"),
        ({"range": "far"}, "range", "point-blank"),
        ({"dodges": "4D"}, "dodges", "Did you mean “dodge”?"),
        ({"defender": modular()}, "defender.system", "D6 ships only"),
        ({"defender": d6(space=-1)}, "defender.spec.space", "negative"),
    ],
)
def test_a_refusal_names_its_cause(client, shot, field, message):
    response = post(client, **shot)
    (error,) = response.json()["errors"]
    assert (response.status_code, error["field"]) == (422, field)
    assert message in error["message"]


def test_the_documented_example_works(client):
    route = client.get("/api/v1/openapi.json").json()["paths"][URL]["post"]
    example = route["requestBody"]["content"]["application/json"]["example"]
    assert sum(post(client, **example).json()["results"].values()) == pytest.approx(1)
