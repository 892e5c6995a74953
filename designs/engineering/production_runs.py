"""The ships of each production run that are neither sold nor commissioned."""

from django.db.models import Count

from designs.common.refusals import Refused
from designs.models import Project
from rules.engine.display import counted


def ships_in_stock(project: Project) -> dict[int, int]:
    """By the number of the run's log entry, oldest first. Runs with none left are omitted."""
    sold = project.progress.sold
    runs = project.entries.filter(report_data__step="produce").annotate(launched=Count("vessels")).order_by("number")
    stock = {run.number: run.report.ships - run.launched - sold.get(run.number, 0) for run in runs}
    return {number: left for number, left in stock.items() if left > 0}


def require_stock(project: Project, run: int, ships: int, purpose: str) -> None:
    left = ships_in_stock(project).get(run, 0)
    if ships > left:
        raise Refused(f"That run has {counted(left, 'ship')} left to {purpose}.")
