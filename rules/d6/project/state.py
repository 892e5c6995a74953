"""A project's state. Everyone sees `Progress` and `StepReport`; only the GM sees `Secrets` and `GmNotes`."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from pydantic import Field

from rules.d6.play.tables import ShipSystem, SmallCount
from rules.d6.project.tables import Severity, Weakness
from rules.d6.project.teams import StoredValue, Team
from rules.d6.project.work_time import StaminaRoll
from rules.dice import Dice
from rules.engine.cells import DiceValue
from rules.engine.rolling import Roll, RollDie
from rules.engine.tables import Origin

StepName = Literal[
    "blueprints", "prototype", "aftermath", "flight", "fix", "modify", "factory", "produce", "sell", "reveal", "note"
]
ProductionMethod = Literal["limited", "mass"]


class Randomness(NamedTuple):
    die: RollDie
    # Picks evenly from 0 to its argument less one. Players never see the result.
    draw: Callable[[int], int]


class Flaw(StoredValue):
    name: str
    severity: Severity
    needs: ShipSystem = "any"
    effect: str
    weakens: Weakness | None = None
    amount: SmallCount = 0
    origin: Origin = Origin.HOUSE

    @property
    def base_fields(self) -> dict[str, object]:
        """The fields of `Flaw`, without those that a subclass adds."""
        return {name: getattr(self, name) for name in Flaw.model_fields}


class KnownFlaw(Flaw):
    # In the order of discovery, so that it gives away nothing about hidden flaws.
    number: int
    # As the players believe. A solved flaw is out of the blueprints, but still in the prototype.
    status: Literal["found", "solved", "fixed"] = "found"


class HiddenFlaw(Flaw):
    # The known flaw whose false fix left this one. It can't show until that fix is in the prototype.
    behind: int | None = None


class UnpaidLabour(StoredValue):
    """Who works on a step that hires nobody, and at what prices."""

    # For each volunteer, each day.
    food: int = 0
    # How many of the workers are droids. The rest are volunteers.
    droids: int = 0
    droid_price: int = 0


class Progress(StoredValue):
    days: int = 0
    credits: int = 0
    has_blueprints: bool = False
    prototype: Literal["none", "accident", "built", "wrecked"] = "none"
    # What the last prototype really took, which prices its modifications.
    build_hours: int = 0
    build_cost: int = 0
    flights: int = 0
    pilot: DiceValue | None = None
    flaws: list[KnownFlaw] = Field(default_factory=list)
    # How many workers the factory holds. 0 until it is built.
    factory_workers: int = 0
    produced: dict[ProductionMethod, int] = Field(default_factory=dict)
    # Ships sold, by the number of their run's log entry.
    sold: dict[int, int] = Field(default_factory=dict)
    earned: int = 0
    # As last used.
    unpaid_labour: UnpaidLabour = UnpaidLabour()
    droids_owned: int = 0

    @property
    def profit(self) -> int:
        return self.earned - self.credits

    @property
    def has_factory(self) -> bool:
        return bool(self.factory_workers)

    def flaws_that_are(self, *statuses: str) -> list[KnownFlaw]:
        return [flaw for flaw in self.flaws if flaw.status in statuses]


class Secrets(StoredValue):
    flaws: list[HiddenFlaw] = Field(default_factory=list)


class StepRequest(StoredValue):
    """A step that someone asks to take. Each step reads only its own fields."""

    step: StepName
    team: Team | None = None
    # Stamina totals from real dice, by the worker's place in the team.
    stamina: dict[int, list[int]] = Field(default_factory=dict)
    flaw: int = 0
    # A false fix leaves a new flaw, not the same one.
    new_flaw: bool = False
    # The name of a hidden flaw, for the GM to reveal.
    hidden_flaw: str = ""
    pilot: DiceValue = Dice()
    # A test flight's days, if rolled with real dice. For other steps, the days that the GM sets.
    days: int | None = None
    damage_die: int | None = None
    way: ProductionMethod = "limited"
    ships: int = 1
    workers: int = 1
    hired: bool = True
    unpaid_labour: UnpaidLabour = UnpaidLabour()
    # The log entry of the run to sell from, and the price of each ship. None sells at Base Cost.
    run: int = 0
    price: int | None = None
    survives: bool = False
    prototype: Literal["", "built", "wrecked"] = ""
    credits: int = 0
    text: str = ""


class Charge(StoredValue):
    label: str
    amount: int
    working: str = ""


class SkillCheck(StoredValue):
    """A step's roll, and what it had to reach."""

    skill: str
    roll: Roll
    difficulty: int | None = None


class StepReport(StoredValue):
    """What the log tells everyone about a step."""

    step: StepName | Literal["start"]
    title: str
    tone: Literal["", "good", "bad"] = ""
    notes: list[str] = Field(default_factory=list)
    flaws: list[Flaw] = Field(default_factory=list)
    days: int = 0
    days_working: str = ""
    charges: list[Charge] = Field(default_factory=list)
    check: SkillCheck | None = None
    rolled_in_secret: bool = False
    stamina: list[StaminaRoll] = Field(default_factory=list)
    stamina_count: int = 0
    ships: int = 0
    proceeds: int = 0

    @property
    def credits(self) -> int:
        return sum(charge.amount for charge in self.charges)


class GmNotes(StoredValue):
    """What the log tells only the GM about a step."""

    check: SkillCheck | None = None
    notes: list[str] = Field(default_factory=list)


class StepResult(NamedTuple):
    progress: Progress
    secrets: Secrets
    report: StepReport
    gm_notes: GmNotes = GmNotes()
