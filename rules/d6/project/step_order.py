"""Which steps may come next. Nothing here depends on a secret."""

from rules.d6.project.state import KnownFlaw, Progress, StepName, StepRequest
from rules.engine.rolling import NotAllowed

NOTHING_TO_SELL = "No ship is waiting to be sold. Produce some first."
_NO_PROTOTYPE = {
    "none": "Build the prototype first.",
    "wrecked": "The prototype is wrecked. Build another first.",
}


def why_unavailable(step: StepName, progress: Progress) -> str:
    """Blank if the step may be taken."""
    if step == "note":
        return ""
    if step == "blueprints":
        return "The blueprints are already drawn." if progress.has_blueprints else ""
    if not progress.has_blueprints:
        return "Draw up the blueprints first."
    if step == "reveal":
        return ""
    if step == "sell":
        return "" if sum(progress.produced.values()) > sum(progress.sold.values()) else NOTHING_TO_SELL
    if step == "aftermath":
        return "" if progress.prototype == "accident" else "There is no industrial accident to record."
    if progress.prototype == "accident":
        return "The GM has yet to record what survived the accident."
    if step == "prototype":
        return "The prototype is already built." if progress.prototype == "built" else ""
    if step == "fix":
        return "" if progress.flaws_that_are("found") else "No known flaw is waiting for a fix."
    return _NO_PROTOTYPE.get(progress.prototype) or _why_unavailable_with_prototype(step, progress)


def _why_unavailable_with_prototype(step: StepName, progress: Progress) -> str:
    has_solutions = bool(progress.flaws_that_are("solved"))
    if step == "modify" and not has_solutions:
        return "No solution is waiting to go into the prototype."
    if step == "factory" and progress.has_factory:
        return "The factory is already built."
    if step == "produce" and has_solutions:
        return "Modify the prototype first, so that it has every solution found."
    return ""


def target_flaw(request: StepRequest, progress: Progress) -> KnownFlaw:
    """The flaw that a fix or a modification is for."""
    is_fix = request.step == "fix"
    for flaw in progress.flaws_that_are("found" if is_fix else "solved"):
        if flaw.number == request.flaw:
            return flaw
    raise NotAllowed(f"No such flaw is waiting for {'a fix' if is_fix else 'a modification'}.")
