"""Drawing flaws at random, and moving them from hidden to known."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rules.d6.project.basis import ProjectBasis
from rules.d6.project.state import Flaw, HiddenFlaw, KnownFlaw, Progress, Randomness, Secrets
from rules.d6.project.tables import FlawRow, Severity
from rules.engine.rolling import NotAllowed
from rules.engine.tables import in_use

MAX_HIDDEN_FLAWS = 50
ItemT = TypeVar("ItemT")


def from_row(row: FlawRow) -> HiddenFlaw:
    return HiddenFlaw.model_validate({name: getattr(row, name) for name in Flaw.model_fields})


def describe(flaws: Iterable[Flaw]) -> str:
    return ", ".join(f"{flaw.name} ({flaw.severity})" for flaw in flaws)


def drawable_rows(basis: ProjectBasis, progress: Progress, secrets: Secrets) -> list[FlawRow]:
    """The table's flaws that fit the ship's systems, and that this design doesn't have yet."""
    taken = {flaw.name.casefold() for flaw in (*progress.flaws, *secrets.flaws)}
    rows = in_use(basis.tables.flaws)
    return [row for row in rows if row.needs in basis.systems and row.name.casefold() not in taken]


def pick_at_random(items: Sequence[ItemT], count: int, randomness: Randomness) -> list[ItemT]:
    """Returns all the items if there are fewer than `count`."""
    left = list(items)
    return [left.pop(randomness.draw(len(left))) for _ in range(min(count, len(left)))]


def draw(rows: list[FlawRow], severity: Severity, count: int, randomness: Randomness) -> list[HiddenFlaw]:
    candidates = [row for row in rows if row.severity == severity]
    return [from_row(row) for row in pick_at_random(candidates, count, randomness)]


def hidden_in_prototype(progress: Progress, secrets: Secrets) -> list[HiddenFlaw]:
    not_built_in = {flaw.number for flaw in progress.flaws_that_are("solved")}
    return [flaw for flaw in secrets.flaws if flaw.behind not in not_built_in]


def accident_causes(outcome: str, progress: Progress, secrets: Secrets) -> list[Flaw]:
    """A test flight that finds nothing ends in an accident if the prototype has a major flaw, known or hidden."""
    if outcome != "test-nothing":
        return []
    present = (*progress.flaws_that_are("found", "solved"), *hidden_in_prototype(progress, secrets))
    return [flaw for flaw in present if flaw.severity == "major"]


def with_status(progress: Progress, flaws: Iterable[Flaw], status: str) -> Progress:
    """Hidden flaws become known. They are numbered by name, since the order of the draw is a secret."""
    known = {flaw.name: flaw for flaw in progress.flaws}
    for flaw in sorted(flaws, key=lambda flaw: flaw.name):
        number = known[flaw.name].number if flaw.name in known else len(known) + 1
        known[flaw.name] = KnownFlaw.model_validate(flaw.base_fields | {"number": number, "status": status})
    return progress.model_copy(update={"flaws": list(known.values())})


def plain_flaws(flaws: Iterable[Flaw]) -> list[Flaw]:
    return [Flaw.model_validate(flaw.base_fields) for flaw in sorted(flaws, key=lambda flaw: flaw.name)]


def without(secrets: Secrets, flaws: Iterable[Flaw]) -> Secrets:
    gone = {flaw.name for flaw in flaws}
    return Secrets(flaws=[flaw for flaw in secrets.flaws if flaw.name not in gone])


def with_hidden_flaw(progress: Progress, secrets: Secrets, flaw: HiddenFlaw) -> Secrets:
    """Adds a flaw that the GM chose or wrote."""
    present = (*progress.flaws_that_are("found", "solved"), *secrets.flaws)
    if any(other.name.casefold() == flaw.name.casefold() for other in present):
        raise NotAllowed(f"This design already has “{flaw.name}”.")
    if len(secrets.flaws) >= MAX_HIDDEN_FLAWS:
        raise NotAllowed(f"A design can hide {MAX_HIDDEN_FLAWS} flaws at most.")
    return Secrets(flaws=[*secrets.flaws, flaw])


def inherited(basis: ProjectBasis, progress: Progress, secrets: Secrets) -> tuple[Progress, Secrets]:
    """How a variant starts: with its parent's unfixed flaws, in the systems that it has kept."""
    known = (flaw for flaw in progress.flaws_that_are("found") if flaw.needs in basis.systems)
    hidden = [flaw.model_copy(update={"behind": None}) for flaw in secrets.flaws if flaw.needs in basis.systems]
    return with_status(Progress(), known, "found"), Secrets(flaws=hidden)
