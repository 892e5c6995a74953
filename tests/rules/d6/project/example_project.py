"""A project on the X-wing, with no database and with loaded dice.

Its Base Cost is 193,957, whose root is 440.405. So the design is 4,405 hours for at most 16 people at difficulty 15,
and the prototype is 1,322 hours for at most 10 at difficulty 20.
"""

from copy import deepcopy

from rules.d6.project.basis import ProjectBasis
from rules.d6.project.jobs import job_for
from rules.d6.project.state import HiddenFlaw, Progress, Randomness, Secrets, StepRequest
from rules.d6.project.steps import take_step
from rules.d6.project.teams import Team, Worker
from rules.d6.system import D6
from rules.engine.rolling import Roll
from rules.reader import read_ship
from rules.shipped import shipped_tables
from tests.support import EXAMPLES

TABLES = shipped_tables(D6)
QUALIFIED = {"starfighter repair": "5D", "starship weapons repair": "3D"}


def x_wing(**spec):
    file = deepcopy(EXAMPLES["d6-x-wing"]["ship"])
    file["spec"] |= spec
    return read_ship(file)


def basis(is_variant=False, **spec):
    return ProjectBasis(x_wing(**spec), 193_957, TABLES, is_variant)


def worker(skill="4D", count=1, **more):
    return Worker(**{"name": "Crew", "skill": skill, "count": count, "knows": QUALIFIED} | more)


def team(trade, *workers, **more):
    return Team(**{"trade": trade, "workers": list(workers) or [worker(count=10)], "hours_a_day": 8} | more)


def flaw(name, severity="minor", **more):
    return HiddenFlaw(name=name, severity=severity, effect="", **more)


class ExampleProject:
    def __init__(self, *hidden, basis=basis(), **progress):  # noqa: B008
        self.basis = basis
        self.progress = Progress(**progress)
        self.secrets = Secrets(flaws=list(hidden))

    def take(self, step, total=None, *, dice=(), draws=(), complication=False, is_open=False, **fields):
        """`total` is the roll. Further dice and secret draws come in the order given, and draws are 0 after that."""
        trade = {"blueprints": "engineers", "fix": "engineers", "prototype": "mechanics", "modify": "mechanics"}
        defaults = (
            {"team": team(trade[step])} if step in trade else {"pilot": "4D", "days": 7} if step == "flight" else {}
        )
        request = StepRequest(step=step, **defaults | fields)
        draws = iter(draws)
        roll = None
        if required_roll := job_for(self.basis, self.progress, request).required_roll:
            ruling = "complication" if complication else None
            roll = Roll(
                pool=required_roll.pool, faces=total - required_roll.pool.pips % 3, wild_one=complication, ruling=ruling
            )
        randomness = Randomness(iter(dice).__next__, lambda below: next(draws, 0))
        result = take_step(self.basis, self.progress, self.secrets, request, roll, randomness, is_open=is_open)
        self.progress = result.progress
        self.secrets = result.secrets
        self.gm_notes = result.gm_notes
        return result.report

    @property
    def hidden(self):
        return [flaw.name for flaw in self.secrets.flaws]

    @property
    def known(self):
        return {flaw.name: flaw.status for flaw in self.progress.flaws}


def built(*hidden, **options):
    project = ExampleProject(*hidden, has_blueprints=True, **options)
    project.take("prototype", 20)
    return project
