from fractions import Fraction
from random import Random

import pytest

from rules.d6.project.forecast import forecast
from rules.d6.project.state import Progress, StepRequest
from rules.d6.project.tables import read_prerequisites
from rules.d6.project.teams import team_violations, with_violations_waived
from rules.d6.project.work_time import (
    chance_of_no_collapse,
    check_hours,
    likely_days,
    planned_work_time,
    roll_work_time,
)
from rules.engine.rolling import NotAllowed
from tests.rules.d6.project.example_project import ExampleProject, basis, team, worker


@pytest.mark.parametrize(
    ("trade", "workers", "skill"),
    [
        ("engineers", [worker("5D+1")], "5D+1"),
        # (18 + (9 + 9 + 13) ÷ 3) ÷ 2 is 14⅙ pips.
        ("engineers", [worker("6D"), worker("3D", 2), worker("4D+1")], "4D+2"),
        ("mechanics", [worker("6D"), worker("3D", 2), worker("4D+1")], "4D"),
    ],
)
def test_team_skill_rounds_down_to_a_pip(trade, workers, skill):
    assert str(team(trade, *workers).skill) == skill


@pytest.mark.parametrize(("trade", "most"), [("engineers", 16), ("mechanics", 10)])
def test_the_team_cap_and_a_waiver_that_does_not_stretch(trade, most):
    assert team_violations(basis(), team(trade, worker(count=most))) == []
    waived = with_violations_waived(basis(), team(trade, worker(count=most + 2))).waived
    sizes = (team(trade, worker(count=most + over), waived=waived) for over in (1, 2, 3))
    assert [team_violations(basis(), each)[0].is_waived for each in sizes] == [True, True, False]


def test_an_engineer_needs_the_prerequisites_unless_the_gm_waives_them():
    short = team("engineers", worker(knows={"starfighter repair": "4D+2", "starship weapons repair": "3D"}))
    with pytest.raises(NotAllowed, match=r"Crew needs starfighter repair 5D, and has 4D\+2"):
        ExampleProject().take("blueprints", 20, team=short)
    assert (
        "Waived by the GM"
        in ExampleProject().take("blueprints", 20, team=with_violations_waived(basis(), short)).notes[0]
    )


def test_prerequisites_are_read_from_the_class_table():
    text = "capital ship repair 5D, capital ship weapons repair 4d+1 and computer programming/repair 2D."
    assert [str(dice) for dice in read_prerequisites(text).values()] == ["5D", "4D+1", "2D"]
    assert list(read_prerequisites(text))[2] == "computer programming/repair"
    with pytest.raises(ValueError, match="with its dice"):
        read_prerequisites("a good school")


def test_overtime_that_nobody_fails_goes_as_planned():
    # 2 × 12 hours a day: 48 in two days with 16 of overtime, then 18 more with 2.
    pair = team("mechanics", worker(count=2), hours_a_day=12)
    work = roll_work_time(basis(), pair, 66, lambda: 5, {})
    assert work[:3] == planned_work_time(basis(), pair, 66)[:3] == (66, 3, 18)
    assert [(roll.day, roll.difficulty) for roll in work.rolls] == [(1, 4), (1, 4), (2, 5), (2, 5)]


def test_a_collapse_costs_the_overtime_worked_in_days_of_eight_hours():
    # 13-hour days against 5, 6 and then, after 10 hours of overtime and 2 days off, 5 again.
    alone = team("mechanics", worker(), hours_a_day=13)
    work = roll_work_time(basis(), alone, 52, None, {0: [5, 5, 5]})
    assert [(roll.day, roll.difficulty, roll.days_off) for roll in work.rolls] == [(1, 5, 0), (2, 6, 2), (5, 5, 0)]
    assert (work.days, work.overtime) == (6, 20)


def test_wages_and_overtime_are_paid_by_the_hour():
    crew = team("engineers", worker(count=16, stamina="30D"), hours_a_day=9, wage=20, overtime_pay=10)
    # 30 days of 144 hours, 16 of them overtime, then 85 ordinary hours.
    report = ExampleProject().take("blueprints", 20, team=crew, dice=[5] * 20_000)
    assert (report.days, [charge.amount for charge in report.charges]) == (31, [88_100, 4_800])


def test_nobody_works_over_sixteen_hours():
    with pytest.raises(NotAllowed, match="more than 16"):
        ExampleProject().take("blueprints", 20, team=team("engineers", hours_a_day=17))


def test_the_chance_of_no_collapse_multiplies_each_days_chance():
    # 1D reaches 4 in 3 of 6, and 5 in 2 of 6. Nobody rolls after the third and last day.
    crew = team("mechanics", worker(stamina="1D"), hours_a_day=12)
    assert chance_of_no_collapse(basis(), crew, crew.workers[0], 3) == Fraction(1, 6)


def test_the_likely_days_of_overtime_agree_with_seeded_runs():
    crew = team("engineers", hours_a_day=12)
    dice = Random(4)
    runs = [roll_work_time(basis(), crew, 4_405, lambda: dice.randint(1, 6), {}).days for _ in range(20)]
    assert abs(likely_days(basis(), crew, 4_405) - sum(runs) / len(runs)) <= 1


def test_overtime_that_would_roll_too_many_dice_is_refused():
    with pytest.raises(NotAllowed, match="Stamina dice"):
        check_hours(basis(), team("engineers", worker(stamina="30D"), hours_a_day=9), 18_001)


def test_the_forecast_gives_days_credits_and_exact_chances():
    request = StepRequest(step="prototype", team=team("mechanics", worker("1D", 10)))
    result = forecast(basis(), Progress(has_blueprints=True), request)
    assert (result.days, result.credits) == ("17", 1_163_742)
    # One exploding die reaches 11 in 2 of 36, 20 in 5 of 1,296, and 30 in 1 of 7,776.
    late = Fraction(2, 36)
    on_time = Fraction(5, 1296)
    improved = Fraction(1, 7776)
    assert [each.chance for each in result.outcome_chances] == [improved, on_time - improved, late - on_time, 1 - late]
    assert [each.totals for each in result.outcome_chances] == [
        *("30 or more", "20 to 29", "11 to 19", "10 or less, or a Complication")
    ]
    assert result.outcome_chances[2].cost == "34 days, 1,163,742 credits"
