"""What each ruling on a Wild Die of 1 would give. Only for the GM, since it depends on hidden flaws."""

from collections.abc import Iterator
from typing import NamedTuple

from designs.models import PendingRoll, Project
from rules.d6.project import flaws
from rules.d6.project.jobs import job_for
from rules.d6.project.state import Progress, Secrets
from rules.d6.project.tables import OutcomeRow
from rules.engine.rolling import WILD_DIE_RULINGS, NotAllowed


class RulingChoice(NamedTuple):
    ruling: str
    label: str
    # Blank where it isn't known yet.
    result: str


def ruling_choices(project: Project, pending: PendingRoll, secrets: Secrets) -> Iterator[RulingChoice]:
    try:
        required_roll = job_for(project.basis, project.progress, pending.order).required_roll
    except NotAllowed:
        required_roll = None
    for ruling, label in WILD_DIE_RULINGS.items():
        result = ""
        if required_roll and (ruling != "drop" or pending.roll.highest_is_known):
            roll = pending.roll.ruled(ruling).model_copy(update={"bonus": required_roll.bonus})
            against = "" if required_roll.difficulty is None else f" against {required_roll.difficulty}"
            total = "" if roll.is_complication else f"{roll.total}{against}: "
            result = total + _result(required_roll.outcome(roll), project.progress, secrets)
        yield RulingChoice(ruling, label, result)


def _result(outcome: OutcomeRow, progress: Progress, secrets: Secrets) -> str:
    if causes := flaws.accident_causes(outcome.key, progress, secrets):
        return f"An accident, caused by {flaws.describe(causes)}"
    if outcome.key in ("test-one", "test-all") and not flaws.hidden_in_prototype(progress, secrets):
        return "No flaw is left to find"
    return outcome.name
