import json

import pytest

from tests.rules.shorthands import d6, evaluated, exalted, modular, refusal, sensors
from tests.support import codes


def holding(literal, field):
    return json.dumps(d6(**{field: "?"})).replace('"?"', literal).encode()


@pytest.mark.parametrize("field", ["space", "cargo_tons", "hyperdrive"])
@pytest.mark.parametrize(
    ("literals", "cause"),
    [
        (["NaN", "Infinity", "-Infinity"], "finite"),
        (["1e999999", "9" * 5000, "1000000001"], "at most"),
        (["1e-999999"], "decimal places"),
        (["-1"], "negative"),
        (["true", "[]", "{}"], "must be a number"),
        (['"3"'], "no quotes"),
    ],
)
def test_bad_numbers(field, literals, cause):
    for literal in literals:
        fault = refusal(holding(literal, field))
        assert fault.field == f"spec.{field}"
        assert cause in fault.message


@pytest.mark.parametrize(
    ("document", "field", "cause"),
    [
        (d6() | {"format": 2}, "format", "must be 1"),
        (d6() | {"format": True}, "format", "must be a number"),
        (d6() | {"system": ["d6"]}, "system", "d6, modular, exalted"),
        (d6() | {"spec": {}}, "spec.ship_class", "required"),
        (d6() | {"spec": None}, "spec", "an object"),
        (d6() | {"name": "\ud800"}, "name", "Unicode"),
        (d6() | {"name": "x" * 201}, "name", "at most 200"),
        (d6() | {"budgett": 1}, "budgett", "Did you mean “budget”?"),
        (d6(crew={"droid": 1}), "spec.crew.droid", "Did you mean “droids”?"),
        (d6(rulings={"jump_turns": "by-size"}), "rulings.jump_turns", "no such property"),
        (d6(rulings={"sensor_dice": "most"}), "rulings.sensor_dice", "'sum' or 'highest'"),
        (d6("STARFIGHTER"), "spec.ship_class", "Did you mean “starfighter”?"),
        (d6(bays={"x\0": 0}), "spec.bays.x?", "It has: speeder, walker, starfighter, transport."),
        (d6(bays=dict.fromkeys(map(str, range(201)), "")), "spec.bays", "at most 200 rows"),
        (d6(weapons=[{}] * 201), "spec.weapons", "at most 200 rows"),
        (d6(weapons=[{"id": "a"}] * 2), "spec.weapons", "same id"),
        (d6(weapons=[{"type": "lazer"}]), "spec.weapons.0.type", "Did you mean “laser”?"),
        (d6(weapons=None), "spec.weapons", "a list"),
        (d6(space=None), "spec.space", "a number"),
        (d6(space=1.5), "spec.space", "whole"),
        (d6(hull=4), "spec.hull", "text"),
        (d6(hull="101D"), "spec.hull", "100D"),
        (d6(atmospheric=1), "spec.atmospheric", "true or false"),
        (d6(hyperdrive=0), "spec.hyperdrive", "more than 0"),
        (d6(sensors=sensors(passive=(0, "1D"))), "spec.sensors.passive.range", "more than 0"),
        (modular(armor=6), "spec.armor", "at most 5"),
        (modular(nav_computers=101), "spec.nav_computers", "at most 100"),
        (modular(weapons=[{"type": None}]), "spec.weapons.0.type", "text"),
        (exalted(artifact=0), "spec.artifact", "at least 1"),
        (exalted(artifact=6), "spec.artifact", "at most 5"),
        (exalted(systems=["sensors"] * 2), "spec.systems", "“sensors” is repeated"),
    ],
)
def test_a_refusal_names_the_field_and_the_cause(document, field, cause):
    fault = refusal(document)
    assert fault.field == field
    assert cause in fault.message


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b" ", "nothing here"),
        (b"[]", "must be a JSON object"),
        (b'{"a": 1', "line 1, column 8: it ends too soon."),
        (b'{"a": 1,\n}', "remove the comma before “}”."),
        (b'{"a', "column 2: unterminated string, near"),
        (b"// mine\n{}", "near “// mine”."),
        (b'{"a": "\0"}', "invalid control character, near"),
        (b'{"a": "\xe9"}', "UTF-8"),
        (b'{"a": 1, "a": 2}', "twice"),
        pytest.param(b"[" * 100_000, "nested", id="deep"),
        pytest.param(b" " * 2**20 + b"1", "at most 1 MB", id="large"),
    ],
)
def test_broken_files(raw, cause):
    assert cause in refusal(raw).message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_editors_save_them(encoding):
    text = json.dumps(d6(cargo_tons=2) | {"name": "Ōkami’s 🚀"}, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    sheet = evaluated(text.encode(encoding))
    assert (sheet.calculation.ship.name, sheet.total) == ("Ōkami’s 🚀", 2 * 75)


def test_a_name_is_one_line_with_no_control_characters():
    assert evaluated(d6() | {"name": "a\0b\nc\x9bd\u2028e"}).calculation.ship.name == "a b c d e"


@pytest.mark.parametrize(("literal", "space"), [("3.0", 3), ("3e0", 3), ("-0.0", 0), ("0e999", 0)])
def test_a_whole_number_however_it_is_spelt(literal, space):
    assert evaluated(holding(literal, "space")).calculation.spec.space == space


def test_decimals_are_read_past_what_a_float_holds():
    assert codes(evaluated(holding("0." + "9" * 20, "hyperdrive")).as_json()) == ["hyperdrive.min"]
