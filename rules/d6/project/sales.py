"""Selling the ships of a production run."""

from rules.d6.project.basis import ProjectBasis
from rules.d6.project.state import Charge, Progress, StepReport, StepRequest
from rules.engine.display import counted


def proceeds(basis: ProjectBasis, request: StepRequest) -> Charge:
    price = basis.base_cost if request.price is None else request.price
    working = f"{request.ships:,} × {price:,}"
    if price == basis.base_cost:
        working += ", the Base Cost"
    return Charge(label="Proceeds", amount=request.ships * price, working=working)


def sell(basis: ProjectBasis, progress: Progress, request: StepRequest) -> tuple[Progress, StepReport]:
    """The caller checks that the run has the ships, since only it knows how many were commissioned."""
    income = proceeds(basis, request)
    sold = progress.sold | {request.run: progress.sold.get(request.run, 0) + request.ships}
    report = StepReport(
        step="sell",
        title=f"{counted(request.ships, 'ship')} sold",
        tone="good",
        notes=[f"For {counted(income.amount, 'credit')} ({income.working})."],
        proceeds=income.amount,
    )
    return progress.model_copy(update={"sold": sold, "earned": progress.earned + income.amount}), report
