"""What holds in every system."""

from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from rules.engine.rolling import NotAllowed
from rules.play.action_context import ActionContext, LogLine, Visibility
from rules.shipped import stock_ships
from rules.systems import SYSTEMS
from tests.support import EXAMPLES
from tests.vessel_in_play import VesselInPlay

pytestmark = pytest.mark.django_db


def status(client, body):
    return client.post("/api/v1/status", body, content_type="application/json")


def test_status_gives_the_figures_in_force(client):
    spec = {"frame": "medium", "thrusters": "military", "shields": "combat", "battery": "large", "pilot_pool": 7}
    ship = {"format": 1, "system": "exalted", "spec": spec}
    figures = status(client, {"ship": ship, "state": {"damage": 12}}).json()["figures"]
    wanted = {"condition": "minor", "shields_up": False, "thrust_per_tick": 3_500, "thrust_kmh": 12_600, "dodge_dv": 4}
    assert figures | wanted == figures


@pytest.mark.parametrize("name", [name for name in EXAMPLES if "breaks" not in name and "tanks" not in name])
def test_with_no_state_status_agrees_with_evaluate(client, name):
    ship = EXAMPLES[name]["ship"]
    built = client.post("/api/v1/evaluate", ship, content_type="application/json").json()
    now = status(client, {"ship": ship}).json()
    assert now | {"figures": {key: now["figures"][key] for key in built["figures"]}} == built


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ([], "ship"),
        ({"ship": {"system": "d7"}}, "ship.system"),
        ({"states": {}}, "states"),
        ({"state": []}, "state"),
        ({"state": {"damage": -1}}, "state.damage"),
        ({"state": {"damage": 1.5}}, "state.damage"),
        ({"state": {"damag": 1}}, "state.damag"),
        ({"state": {"offline": ["engines"]}}, "state.offline"),
        ({"state": {"motes": "lots"}}, "state.motes"),
    ],
)
def test_a_bad_request_names_its_field(client, body, field):
    answer = status(client, {"ship": EXAMPLES["exalted-courier"]["ship"]} | body if isinstance(body, dict) else "[]")
    assert (answer.status_code, answer.json()["errors"][0]["field"]) == (422, field)


def guess(field, others, random):
    if field.kind.startswith("vessel"):
        return tuple(others[:1]) if field.kind == "vessels" else random.choice([*others, None])
    texts = list(field.options) or ["", "", "0", "1", "2", "3", "5", "8", "20", "150", "-3", "4D"]
    for text in random.sample(texts, len(texts)):
        with suppress(ValueError):
            return field.clean(text)
    raise NotAllowed("Nothing can be typed here.")


@pytest.mark.parametrize("key", SYSTEMS)
def test_random_play_never_crashes_and_always_leaves_a_state_that_can_be_stored(key):
    random = Random(5)
    used = set()
    ships = [VesselInPlay(stock.ship.as_file()) for stock in stock_ships(SYSTEMS[key]).values()]
    vessels = [ship.vessel for ship in ships]
    for _ in range(1200):
        ship = random.choice(ships)
        before = deepcopy([vessel.state for vessel in vessels])
        control = random.choice(list(ship.controls.values()))
        try:
            given = {
                field.name: guess(field, [each for each in vessels if each is not ship.vessel], random)
                for field in control.fields
            }
            control.act(ActionContext(ship.vessel, vessels, lambda sides: random.randint(1, sides)), **given)
            used.add(control.key)
        except NotAllowed:
            for vessel, state in zip(vessels, before, strict=True):
                vessel.state = state
        for vessel in vessels:
            assert type(vessel.state).model_validate(vessel.state.model_dump(mode="json")) == vessel.state
        assert ship.play.vitals(ship.vessel).condition
    assert len(used) > 15


def test_a_log_line_keeps_the_keys_that_version_0_1_0_stored():
    stored = {"text": "It hits.", "about": "a", "sight": 3, "sight_of_actor": 2, "instead": "It acts."}
    line = LogLine.model_validate(stored)
    assert (line.visibility, line.actor_visibility) == (Visibility.SYSTEMS, Visibility.WEAPONS)
    assert line.fallback == "It acts."
    assert line.model_dump(mode="json", exclude_defaults=True) == stored
