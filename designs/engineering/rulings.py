"""What each ruling on a Wild Die of 1 would give. For the GM alone, since hidden flaws come into it."""

from collections.abc import Iterator
from typing import NamedTuple

from designs.models import PendingRoll, Project
from rules.d6.project import flaws
from rules.d6.project.jobs import job_for
from rules.d6.project.state import Progress, Secrets
from rules.d6.project.tables import Outcome
from rules.engine.rolling import RULINGS, Impossible


class RulingChoice(NamedTuple):
    ruling: str
    label: str
    # Blank where it isn't known yet.
    result: str


def ruling_choices(project: Project, thrown: PendingRoll, secrets: Secrets) -> Iterator[RulingChoice]:
    try:
        trial = job_for(project.brief, project.progress, thrown.order).trial
    except Impossible:
        trial = None
    for ruling, label in RULINGS.items():
        result = ""
        if trial and (ruling != "drop" or thrown.roll.highest_is_known):
            roll = thrown.roll.ruled(ruling).model_copy(update={"bonus": trial.bonus})
            against = "" if trial.difficulty is None else f" against {trial.difficulty}"
            total = "" if roll.is_complication else f"{roll.total}{against}: "
            result = total + _result(trial.outcome(roll), project.progress, secrets)
        yield RulingChoice(ruling, label, result)


def _result(outcome: Outcome, progress: Progress, secrets: Secrets) -> str:
    if causes := flaws.causing_an_accident(outcome.key, progress, secrets):
        return f"An accident, caused by {flaws.names(causes)}"
    if outcome.key in ("test-one", "test-all") and not flaws.in_the_prototype(progress, secrets):
        return "No flaw is left to find"
    return outcome.name
