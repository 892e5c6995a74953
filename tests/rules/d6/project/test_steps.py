"""Each band at both its edges."""

import pytest

from rules.engine.rolling import NotAllowed
from tests.rules.d6.project.yard import TABLES, Yard, brief, built, flaw, team


def severities(yard):
    return [flaw.severity for flaw in yard.secrets.flaws]


@pytest.mark.parametrize(
    ("total", "drawn"),
    [(5, None), (6, ["major", "minor"]), (14, ["major", "minor"]), (15, ["minor"]), (24, ["minor"]), (25, [])],
)
def test_blueprints(total, drawn):
    yard = Yard()
    line = yard.take("blueprints", total)
    assert (yard.progress.has_blueprints, severities(yard)) == (drawn is not None, drawn or [])
    # 4,405 hours ÷ 80 a day, spent whatever is rolled.
    assert (yard.progress.days, line.check, yard.aside.check.roll.total) == (56, None, total)


def test_every_workable_blueprint_reads_the_same():
    assert len({Yard().take("blueprints", total).model_dump_json() for total in (6, 15, 25)}) == 1


@pytest.mark.parametrize(("draw", "count"), [(0, 1), (1, 2), (2, 3)])
def test_one_to_three_different_minor_flaws_are_drawn(draw, count):
    yard = Yard()
    yard.take("blueprints", 15, draws=[draw])
    assert len(set(yard.hidden)) == count


def test_a_flaw_is_drawn_only_for_a_system_that_the_ship_has():
    bare = brief(hyperdrive=None, shields="0D", weapons=[], atmospheric=False)
    needs = set()
    for draw in range(8):
        yard = Yard(brief=bare)
        yard.take("blueprints", 6, draws=[0, draw, draw])
        needs |= {flaw.needs for flaw in yard.secrets.flaws}
    assert needs == {"any", "sublight", "maneuverability"}


def test_the_flaw_table_has_a_dozen_placeholders_of_each_kind():
    for severity in ("minor", "major"):
        assert sum(row.severity == severity and row.origin == "placeholder" for row in TABLES.flaws.values()) >= 12


def test_a_complication_overrides_any_success():
    yard = Yard()
    shop = Yard(has_blueprints=True)
    flown = built()
    mended = built(flaw("A"))
    yard.take("blueprints", 40, complication=True)
    shop.take("prototype", 40, complication=True)
    flown.take("flight", 40, complication=True, dice=[6])
    mended.take("flight", 21)
    mended.take("fix", 40, complication=True, flaw=1)
    assert (yard.progress.has_blueprints, shop.progress.prototype) == (False, "accident")
    assert (flown.progress.prototype, mended.hidden) == ("wrecked", ["A"])


@pytest.mark.parametrize(
    ("total", "state", "days", "left"),
    [
        *((10, "accident", 17, 3), (11, "built", 34, 3), (19, "built", 34, 3)),
        *((20, "built", 17, 3), (29, "built", 17, 3), (30, "built", 17, 1)),
    ],
)
def test_the_prototype(total, state, days, left):
    yard = Yard(flaw("A"), flaw("B"), flaw("C", "major"), has_blueprints=True)
    yard.take("prototype", total)
    assert (yard.progress.prototype, yard.progress.days, len(yard.hidden)) == (state, days, left)
    assert list(yard.known.values()) == ["fixed"] * (3 - left)
    # 100% for materials and 500% for labour, late or not.
    assert yard.progress.credits == 1_163_742


def test_unpaid_mechanics_cost_only_their_materials():
    assert Yard(has_blueprints=True).take("prototype", 20, team=team("mechanics", hired=False)).credits == 193_957


@pytest.mark.parametrize(("survives", "state"), [(True, "built"), (False, "wrecked")])
def test_the_gm_records_what_survives_an_industrial_accident(survives, state):
    yard = Yard(has_blueprints=True)
    yard.take("prototype", 4)
    with pytest.raises(NotAllowed, match="what survived"):
        yard.take("prototype", 20)
    yard.take("aftermath", survives=survives, days=3, credits=-63_742)
    assert (yard.progress.prototype, yard.progress.days, yard.progress.credits) == (state, 20, 1_100_000)


@pytest.mark.parametrize(
    ("total", "worst", "crashes", "found"),
    [
        *((10, "minor", True, 0), (11, "minor", False, 0), (20, "minor", False, 0)),
        *((11, "major", True, 0), (20, "major", True, 0)),
        *((21, "major", False, 1), (30, "major", False, 1), (31, "major", False, 3)),
    ],
)
def test_a_test_flight(total, worst, crashes, found):
    yard = built(flaw("A"), flaw("B"), flaw("C", worst))
    line = yard.take("flight", total, days=None, dice=[3, 5, 1])
    assert ("accident" in line.title, len(yard.known), len(yard.hidden), line.days) == (crashes, found, 3 - found, 8)


@pytest.mark.parametrize("face", range(1, 7))
def test_severe_results_two_five_and_six_wreck_the_prototype(face):
    yard = built()
    yard.take("flight", 10, damage_die=face)
    assert yard.progress.prototype == ("wrecked" if face in (2, 5, 6) else "built")


def test_damage_to_a_system_that_the_ship_lacks_is_thrown_again():
    yard = built(brief=brief(hyperdrive=None, weapons=[]))
    with pytest.raises(NotAllowed, match="Throw it again"):
        yard.take("flight", 35, damage_die=3)
    assert "die of 5" in yard.take("flight", 10, dice=[3, 4, 5]).notes[0]


def test_a_major_flaw_is_a_danger_until_the_prototype_is_modified():
    yard = built(flaw("A", "major"))
    yard.take("flight", 21)
    yard.take("fix", 15, flaw=1)
    assert "accident" in yard.take("flight", 15, damage_die=1).title
    yard.take("modify", flaw=1)
    assert "finds nothing" in yard.take("flight", 15).title


@pytest.mark.parametrize(
    ("total", "status", "remains", "hours"),
    [
        *((5, "solved", True, 881), (6, "found", False, 881), (14, "found", False, 881)),
        *((15, "solved", False, 881), (24, "solved", False, 881), (25, "solved", False, 441)),
    ],
)
def test_a_fix(total, status, remains, hours):
    yard = built(flaw("A", "major"))
    yard.take("flight", 21)
    line = yard.take("fix", total, flaw=1)
    assert (yard.known, yard.hidden) == ({"A": status}, ["A"] * remains)
    assert line.days_working.startswith(f"{hours} hours")


def test_a_false_fix_is_paid_for_and_shows_only_after_it_is_built_in():
    yard = built(flaw("A"))
    yard.take("flight", 21)
    # 5% of 4,405 hours is 220¼.
    assert yard.take("fix", 5, flaw=1).days_working.startswith("221 hours")
    assert "finds nothing" in yard.take("flight", 31).title
    assert yard.take("modify", flaw=1).credits == 58_187
    assert yard.take("flight", 31).notes == ["“A” was not fixed after all."]
    assert (yard.known, yard.hidden) == ({"A": "found"}, [])


def test_a_false_fix_may_leave_a_new_flaw_of_the_same_severity():
    yard = built(flaw("A", "major"))
    yard.take("flight", 21)
    yard.take("fix", 5, flaw=1, new_flaw=True)
    assert (yard.hidden, severities(yard)) == (["Cracked keel"], ["major"])


def test_modifying_follows_what_the_prototype_really_took():
    yard = Yard(flaw("A", "major"), has_blueprints=True)
    yard.take("prototype", 11)
    yard.take("flight", 21)
    yard.take("fix", 15, flaw=1)
    line = yard.take("modify", flaw=1)
    # 20% of 2,644 hours and of 1,163,742 credits.
    assert (line.days_working.split()[0], line.credits) == ("529", 232_748)


def test_modifying_takes_its_share_of_the_overtime_pay_too():
    yard = Yard(flaw("A"), has_blueprints=True)
    crew = team("mechanics", hours_a_day=12, overtime_pay=100)
    # 11 days of 120 hours, 40 of them overtime, and 2 ordinary hours.
    yard.take("prototype", 20, team=crew, stamina={0: [40] * 110})
    yard.take("flight", 21)
    yard.take("fix", 15, flaw=1)
    assert (yard.progress.build_cost, yard.take("modify", flaw=1).credits) == (1_207_742, 60_387)


def test_the_gm_can_overrule_a_wreck_and_strike_out_a_flaw():
    yard = built(flaw("A"))
    yard.take("flight", 21)
    yard.take("flight", 10, damage_die=6)
    yard.take("note", prototype="built", flaw=1)
    assert (yard.progress.prototype, yard.known) == ("built", {"A": "fixed"})


def test_the_prototype_after_a_wreck_costs_full_price_and_has_the_solutions_built_in():
    yard = built(flaw("A"))
    yard.take("flight", 21)
    yard.take("flight", 10, damage_die=6)
    yard.take("fix", 15, flaw=1)
    with pytest.raises(NotAllowed, match="wrecked"):
        yard.take("modify", flaw=1)
    line = yard.take("prototype", 20)
    assert (line.days, line.credits, yard.known) == (17, 1_163_742, {"A": "fixed"})


@pytest.mark.parametrize(
    ("way", "hired", "hours", "credits"),
    [("limited", True, 221, 193_957), ("limited", False, 221, 38_791), ("mass", True, 67, 96_979)],
)
def test_production(way, hired, hours, credits):
    yard = built()
    assert yard.take("factory", days=90, workers=10).credits == 3_879_140
    line = yard.take("produce", way=way, hired=hired, ships=80, workers=10)
    assert (line.days, line.credits, yard.progress.produced) == (hours, 80 * credits, {way: 80})


def test_unfixed_flaws_pass_into_what_is_produced():
    yard = built(flaw("A"), flaw("B"))
    yard.take("flight", 21)
    line = yard.take("produce")
    assert ([flaw.name for flaw in line.flaws], yard.aside.notes) == (["A"], ["Each also hides B (minor)."])


@pytest.mark.parametrize(
    ("yard", "step", "fields", "message"),
    [
        *((Yard, step, {}, "blueprints first") for step in ("prototype", "flight", "fix", "produce", "factory")),
        (lambda: Yard(has_blueprints=True), "flight", {}, "Build the prototype first"),
        (built, "blueprints", {}, "already drawn"),
        (built, "prototype", {}, "already built"),
        (built, "aftermath", {}, "no industrial accident"),
        (lambda: built(flaw("A")), "fix", {"flaw": 1}, "No known flaw"),
        (built, "modify", {"flaw": 1}, "No solution"),
        (built, "produce", {"way": "mass"}, "needs a factory"),
        (built, "produce", {"workers": 11}, "room for 10"),
        (lambda: built(factory_workers=50), "produce", {"way": "mass", "workers": 51}, "room for 50"),
        (built, "factory", {}, "Type the days"),
        (built, "flight", {"days": 13}, "from 2 to 12"),
        (built, "flight", {"days": 1}, "from 2 to 12"),
    ],
)
def test_a_step_out_of_order_is_refused(yard, step, fields, message):
    with pytest.raises(NotAllowed, match=message):
        yard().take(step, 20, **fields)
