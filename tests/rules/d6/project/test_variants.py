import pytest

from rules.d6.pricing import calculate
from rules.d6.project.flaws import inherited
from rules.d6.project.variants import allowances
from tests.rules.d6.project.example_project import TABLES, ExampleProject, basis, built, flaw, team, worker, x_wing

GUNS, TUBES = x_wing().as_file()["spec"]["weapons"]


def broken(**spec):
    return [
        each.label
        for each in allowances(calculate(x_wing(), TABLES), calculate(x_wing(**spec), TABLES))
        if not each.is_within_limit
    ]


def extra(credits):
    return [{"label": "Extra", "cost": credits}]


@pytest.mark.parametrize(
    ("label", "within", "beyond"),
    [
        ("Hull", {"hull": "3D+1"}, {"hull": "3D"}),
        ("Shields", {"shields": "1D+2"}, {"shields": "2D"}),
        ("Maneuverability", {"maneuverability": "3D+2"}, {"maneuverability": "4D"}),
        ("Space", {"space": 9}, {"space": 10}),
        ("Space", {"space": 7}, {"space": 6}),
        ("Hyperdrive", {"hyperdrive": 1.5}, {"hyperdrive": 1.6}),
        ("Hyperdrive", {"hyperdrive": 0.5}, {"hyperdrive": None}),
        (
            "Laser cannons: damage",
            {"weapons": [TUBES, GUNS | {"damage": "6D+2", "label": ""}]},
            {"weapons": [TUBES, GUNS | {"damage": "7D", "label": ""}]},
        ),
        # Half of the X-wing's 110,449.83 is 55,224.92, and a starfighter pays double.
        ("Independent systems", {"custom": extra(27_612)}, {"custom": extra(27_613)}),
    ],
)
def test_each_allowance_at_its_edge(label, within, beyond):
    assert (broken(**within), broken(**beyond)) == ([], [label])


def test_a_variant_may_use_every_allowance_at_once_but_keeps_its_class():
    assert broken(hull="4D+2", shields="0D+1", space=9, hyperdrive=1.5, custom=extra(20_000)) == []
    assert "Class" in broken(ship_class="transport")


def test_a_variant_takes_a_tenth_of_the_time_and_adds_ten_to_its_blueprints_alone():
    variant = basis(is_variant=True)
    crew = team("engineers", worker(count=7))
    assert (variant.design.hours, variant.design.team, variant.prototype.hours) == (441, 7, 1_322)
    project = ExampleProject(basis=variant)
    project.take("blueprints", 15, team=crew)
    assert (project.gm_notes.check.roll.total, project.hidden) == (25, [])
    project = built(flaw("A"), basis=variant)
    project.take("flight", 21)
    report = project.take("fix", 14, team=crew, flaw=1)
    assert (project.known, report.days_working.split()[0]) == ({"A": "found"}, "23")


def test_a_variant_inherits_unfixed_flaws_as_known_or_as_hidden():
    parent = built(flaw("Falsely fixed"), flaw("Fixed"), flaw("Known"))
    parent.take("flight", 31)
    parent.take("fix", 5, flaw=1)
    parent.take("fix", 15, flaw=2)
    progress, secrets = inherited(basis(), parent.progress, parent.secrets)
    assert [(each.name, each.number) for each in progress.flaws] == [("Known", 1)]
    assert secrets.flaws == [flaw("Falsely fixed")]
