from random import Random

from rules.d6.project.forecast import forecast, highest_cost
from rules.d6.project.state import StepRequest, UnpaidLabour
from tests.rules.d6.project.example_project import ExampleProject, built, team, worker

LABOUR = UnpaidLabour(food=10, droids=2, droid_price=1000)


def test_a_late_prototype_feeds_its_volunteers_for_longer():
    """1,322 hours by 10 people take 17 days, and twice the hours take 34."""
    volunteers = team("mechanics", hired=False)
    request = StepRequest(step="prototype", team=volunteers, unpaid_labour=LABOUR)
    project = ExampleProject(has_blueprints=True)
    assert forecast(project.basis, project.progress, request).credits == 193_957 + 8 * 17 * 10 + 2000
    report = project.take("prototype", 19, team=volunteers, unpaid_labour=LABOUR)
    assert report.credits == 193_957 + 8 * 34 * 10 + 2000


def test_no_roll_costs_more_than_the_highest_cost():
    random = Random(1)
    for _ in range(30):
        workers = worker(count=random.randint(1, 10))
        hired = random.random() < 0.5
        mechanics = team("mechanics", workers, hours_a_day=random.randint(8, 14), hired=hired, overtime_pay=7)
        fields = {"team": mechanics, "unpaid_labour": LABOUR}
        project = ExampleProject(has_blueprints=True)
        limit = highest_cost(project.basis, project.progress, StepRequest(step="prototype", **fields))
        dice = iter(lambda: random.randint(1, 6), 0)
        assert project.take("prototype", random.randint(5, 24), dice=dice, **fields).credits <= limit


def test_mass_produced_ships_sell_for_twice_what_they_cost():
    """The text's 50% profit: 20% in parts and 30% in labour, against the whole Base Cost."""
    project = built(factory_workers=10)
    cost = project.take("produce", way="mass", ships=10).credits
    proceeds = project.take("sell", run=3, ships=10).proceeds
    assert proceeds == project.progress.earned == 1_939_570
    assert abs(2 * cost - proceeds) <= 10


def test_ships_can_be_sold_after_the_prototype_is_wrecked():
    project = ExampleProject(has_blueprints=True, prototype="wrecked", produced={"limited": 2})
    assert project.take("sell", run=3, ships=2, price=5).proceeds == 10
