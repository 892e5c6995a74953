"""What workers cost when they are not hired: volunteers must be fed, and droids bought. The rules price neither."""

from rules.d6.project.basis import ProjectBasis
from rules.d6.project.state import Charge, Progress, StepRequest
from rules.engine.arithmetic import divide_up
from rules.engine.display import counted

FOOD = "Food for volunteers"
DROIDS = "Droids bought"
UNPAID_LABOUR_LABELS = (FOOD, DROIDS)
UNPAID_LABOUR_STEPS = ("prototype", "modify", "produce")


def _unpaid_workers(request: StepRequest) -> int:
    if request.step not in UNPAID_LABOUR_STEPS:
        return 0
    if team := request.team:
        return 0 if team.hired else team.size
    return 0 if request.hired else request.workers


def _droids_to_buy(progress: Progress, request: StepRequest) -> int:
    labour = request.unpaid_labour
    at_work = min(labour.droids, _unpaid_workers(request))
    return max(0, at_work - progress.droids_owned) if labour.droid_price else 0


def unpaid_labour_charges(basis: ProjectBasis, progress: Progress, request: StepRequest, hours: int) -> list[Charge]:
    """Volunteers are fed for the days that the job takes if nobody collapses."""
    labour = request.unpaid_labour
    workers = _unpaid_workers(request)
    volunteers = workers - labour.droids
    charges = []
    if volunteers > 0 and labour.food:
        hours_a_day = request.team.hours_a_day if request.team else basis.numbers.workday_hours
        days = divide_up(hours, workers * hours_a_day)
        working = f"{counted(volunteers, 'volunteer')} × {counted(days, 'day')} × {labour.food:,}"
        charges.append(Charge(label=FOOD, amount=volunteers * days * labour.food, working=working))
    if bought := _droids_to_buy(progress, request):
        working = f"{counted(bought, 'droid')} × {labour.droid_price:,}"
        if progress.droids_owned:
            working += f", on top of {progress.droids_owned:,} already bought"
        charges.append(Charge(label=DROIDS, amount=bought * labour.droid_price, working=working))
    return charges


def with_unpaid_labour(progress: Progress, request: StepRequest) -> Progress:
    """The project keeps its droids, and the prices as the next step's defaults."""
    if not _unpaid_workers(request):
        return progress
    droids_owned = progress.droids_owned + _droids_to_buy(progress, request)
    return progress.model_copy(update={"unpaid_labour": request.unpaid_labour, "droids_owned": droids_owned})
