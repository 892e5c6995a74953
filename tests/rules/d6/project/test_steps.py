"""Each band at both its edges."""

import pytest

from rules.engine.rolling import NotAllowed
from tests.rules.d6.project.example_project import TABLES, ExampleProject, basis, built, flaw, team


def severities(project):
    return [flaw.severity for flaw in project.secrets.flaws]


@pytest.mark.parametrize(
    ("total", "drawn"),
    [(5, None), (6, ["major", "minor"]), (14, ["major", "minor"]), (15, ["minor"]), (24, ["minor"]), (25, [])],
)
def test_blueprints(total, drawn):
    project = ExampleProject()
    report = project.take("blueprints", total)
    assert (project.progress.has_blueprints, severities(project)) == (drawn is not None, drawn or [])
    # 4,405 hours ÷ 80 a day, spent whatever is rolled.
    assert (project.progress.days, report.check, project.gm_notes.check.roll.total) == (56, None, total)


def test_every_workable_blueprint_reads_the_same():
    assert len({ExampleProject().take("blueprints", total).model_dump_json() for total in (6, 15, 25)}) == 1


@pytest.mark.parametrize(("draw", "count"), [(0, 1), (1, 2), (2, 3)])
def test_one_to_three_different_minor_flaws_are_drawn(draw, count):
    project = ExampleProject()
    project.take("blueprints", 15, draws=[draw])
    assert len(set(project.hidden)) == count


def test_a_flaw_is_drawn_only_for_a_system_that_the_ship_has():
    bare = basis(hyperdrive=None, shields="0D", weapons=[], atmospheric=False)
    needs = set()
    for draw in range(8):
        project = ExampleProject(basis=bare)
        project.take("blueprints", 6, draws=[0, draw, draw])
        needs |= {flaw.needs for flaw in project.secrets.flaws}
    assert needs == {"any", "sublight", "maneuverability"}


def test_the_flaw_table_has_a_dozen_placeholders_of_each_kind():
    for severity in ("minor", "major"):
        assert sum(row.severity == severity and row.origin == "placeholder" for row in TABLES.flaws.values()) >= 12


def test_a_complication_overrides_any_success():
    project = ExampleProject()
    shop = ExampleProject(has_blueprints=True)
    flown = built()
    mended = built(flaw("A"))
    project.take("blueprints", 40, complication=True)
    shop.take("prototype", 40, complication=True)
    flown.take("flight", 40, complication=True, dice=[6])
    mended.take("flight", 21)
    mended.take("fix", 40, complication=True, flaw=1)
    assert (project.progress.has_blueprints, shop.progress.prototype) == (False, "accident")
    assert (flown.progress.prototype, mended.hidden) == ("wrecked", ["A"])


@pytest.mark.parametrize(
    ("total", "state", "days", "left"),
    [
        *((10, "accident", 17, 3), (11, "built", 34, 3), (19, "built", 34, 3)),
        *((20, "built", 17, 3), (29, "built", 17, 3), (30, "built", 17, 1)),
    ],
)
def test_the_prototype(total, state, days, left):
    project = ExampleProject(flaw("A"), flaw("B"), flaw("C", "major"), has_blueprints=True)
    project.take("prototype", total)
    assert (project.progress.prototype, project.progress.days, len(project.hidden)) == (state, days, left)
    assert list(project.known.values()) == ["fixed"] * (3 - left)
    # 100% for materials and 500% for labour, late or not.
    assert project.progress.credits == 1_163_742


def test_unpaid_mechanics_cost_only_their_materials():
    assert (
        ExampleProject(has_blueprints=True).take("prototype", 20, team=team("mechanics", hired=False)).credits
        == 193_957
    )


@pytest.mark.parametrize(("survives", "state"), [(True, "built"), (False, "wrecked")])
def test_the_gm_records_what_survives_an_industrial_accident(survives, state):
    project = ExampleProject(has_blueprints=True)
    project.take("prototype", 4)
    with pytest.raises(NotAllowed, match="what survived"):
        project.take("prototype", 20)
    project.take("aftermath", survives=survives, days=3, credits=-63_742)
    assert (project.progress.prototype, project.progress.days, project.progress.credits) == (state, 20, 1_100_000)


@pytest.mark.parametrize(
    ("total", "worst", "crashes", "found"),
    [
        *((10, "minor", True, 0), (11, "minor", False, 0), (20, "minor", False, 0)),
        *((11, "major", True, 0), (20, "major", True, 0)),
        *((21, "major", False, 1), (30, "major", False, 1), (31, "major", False, 3)),
    ],
)
def test_a_test_flight(total, worst, crashes, found):
    project = built(flaw("A"), flaw("B"), flaw("C", worst))
    report = project.take("flight", total, days=None, dice=[3, 5, 1])
    assert ("accident" in report.title, len(project.known), len(project.hidden), report.days) == (
        crashes,
        found,
        3 - found,
        8,
    )


@pytest.mark.parametrize("face", range(1, 7))
def test_severe_results_two_five_and_six_wreck_the_prototype(face):
    project = built()
    project.take("flight", 10, damage_die=face)
    assert project.progress.prototype == ("wrecked" if face in (2, 5, 6) else "built")


def test_damage_to_a_system_that_the_ship_lacks_is_rolled_again():
    project = built(basis=basis(hyperdrive=None, weapons=[]))
    with pytest.raises(NotAllowed, match="Roll it again"):
        project.take("flight", 35, damage_die=3)
    assert "die of 5" in project.take("flight", 10, dice=[3, 4, 5]).notes[0]


def test_a_major_flaw_is_a_danger_until_the_prototype_is_modified():
    project = built(flaw("A", "major"))
    project.take("flight", 21)
    project.take("fix", 15, flaw=1)
    assert "accident" in project.take("flight", 15, damage_die=1).title
    project.take("modify", flaw=1)
    assert "finds nothing" in project.take("flight", 15).title


@pytest.mark.parametrize(
    ("total", "status", "remains", "hours"),
    [
        *((5, "solved", True, 881), (6, "found", False, 881), (14, "found", False, 881)),
        *((15, "solved", False, 881), (24, "solved", False, 881), (25, "solved", False, 441)),
    ],
)
def test_a_fix(total, status, remains, hours):
    project = built(flaw("A", "major"))
    project.take("flight", 21)
    report = project.take("fix", total, flaw=1)
    assert (project.known, project.hidden) == ({"A": status}, ["A"] * remains)
    assert report.days_working.startswith(f"{hours} hours")


def test_a_false_fix_is_paid_for_and_shows_only_after_it_is_built_in():
    project = built(flaw("A"))
    project.take("flight", 21)
    # 5% of 4,405 hours is 220¼.
    assert project.take("fix", 5, flaw=1).days_working.startswith("221 hours")
    assert "finds nothing" in project.take("flight", 31).title
    assert project.take("modify", flaw=1).credits == 58_187
    assert project.take("flight", 31).notes == ["“A” was not fixed after all."]
    assert (project.known, project.hidden) == ({"A": "found"}, [])


def test_a_false_fix_may_leave_a_new_flaw_of_the_same_severity():
    project = built(flaw("A", "major"))
    project.take("flight", 21)
    project.take("fix", 5, flaw=1, new_flaw=True)
    assert (project.hidden, severities(project)) == (["Cracked keel"], ["major"])


def test_modifying_follows_what_the_prototype_really_took():
    project = ExampleProject(flaw("A", "major"), has_blueprints=True)
    project.take("prototype", 11)
    project.take("flight", 21)
    project.take("fix", 15, flaw=1)
    report = project.take("modify", flaw=1)
    # 20% of 2,644 hours and of 1,163,742 credits.
    assert (report.days_working.split()[0], report.credits) == ("529", 232_748)


def test_modifying_takes_its_share_of_the_overtime_pay_too():
    project = ExampleProject(flaw("A"), has_blueprints=True)
    crew = team("mechanics", hours_a_day=12, overtime_pay=100)
    # 11 days of 120 hours, 40 of them overtime, and 2 ordinary hours.
    project.take("prototype", 20, team=crew, stamina={0: [40] * 110})
    project.take("flight", 21)
    project.take("fix", 15, flaw=1)
    assert (project.progress.build_cost, project.take("modify", flaw=1).credits) == (1_207_742, 60_387)


def test_the_gm_can_overrule_a_wreck_and_strike_out_a_flaw():
    project = built(flaw("A"))
    project.take("flight", 21)
    project.take("flight", 10, damage_die=6)
    project.take("note", prototype="built", flaw=1)
    assert (project.progress.prototype, project.known) == ("built", {"A": "fixed"})


def test_the_prototype_after_a_wreck_costs_full_price_and_has_the_solutions_built_in():
    project = built(flaw("A"))
    project.take("flight", 21)
    project.take("flight", 10, damage_die=6)
    project.take("fix", 15, flaw=1)
    with pytest.raises(NotAllowed, match="wrecked"):
        project.take("modify", flaw=1)
    report = project.take("prototype", 20)
    assert (report.days, report.credits, project.known) == (17, 1_163_742, {"A": "fixed"})


@pytest.mark.parametrize(
    ("way", "hired", "hours", "credits"),
    [("limited", True, 221, 193_957), ("limited", False, 221, 38_791), ("mass", True, 67, 96_979)],
)
def test_production(way, hired, hours, credits):
    project = built()
    assert project.take("factory", days=90, workers=10).credits == 3_879_140
    report = project.take("produce", way=way, hired=hired, ships=80, workers=10)
    assert (report.days, report.credits, project.progress.produced) == (hours, 80 * credits, {way: 80})


def test_unfixed_flaws_pass_into_what_is_produced():
    project = built(flaw("A"), flaw("B"))
    project.take("flight", 21)
    report = project.take("produce")
    assert ([flaw.name for flaw in report.flaws], project.gm_notes.notes) == (["A"], ["Each also hides B (minor)."])


@pytest.mark.parametrize(
    ("project", "step", "fields", "message"),
    [
        *(
            (ExampleProject, step, {}, "blueprints first")
            for step in ("prototype", "flight", "fix", "produce", "factory")
        ),
        (lambda: ExampleProject(has_blueprints=True), "flight", {}, "Build the prototype first"),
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
def test_a_step_out_of_order_is_refused(project, step, fields, message):
    with pytest.raises(NotAllowed, match=message):
        project().take(step, 20, **fields)
