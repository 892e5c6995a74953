"""`OddsRules`, what a system supplies to give odds, and how the assumptions that a user types reach it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from rules.dice import Dice
from rules.engine.sheet import CalculationT
from rules.odds.results import AttackOdds, Matchup, SingleShot
from rules.play.action_fields import ActionField

SIDES = ("own", "opponent")
# Called with the attacker, the defender, the weapon's index, the gunnery, the range and the piloting of a dodge.
SingleShotRule = Callable[[Any, Any, int, Dice, str, Dice | None], SingleShot]


@dataclass(frozen=True)
class Combatant(Generic[CalculationT]):
    """A priced ship, undamaged, with the values of the system's `crew_fields`."""

    ship: CalculationT
    crew: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class OddsRules(Generic[CalculationT]):
    # Called with the attacker, the defender, and each of `shared_fields` by name.
    # Raises NotAllowed for a fight that is too large to work out.
    attack: Callable[..., AttackOdds]
    # Asked once for each side. A blank gives a field's `initial`, or failing that its `if_blank`.
    crew_fields: Sequence[ActionField] = ()
    # Asked once for both, as the range is.
    shared_fields: Sequence[ActionField] = ()
    # What `Rounds` counts.
    round_name: str = "round"
    # For POST /api/v1/odds, whose request is in D6's terms.
    single_shot: SingleShotRule | None = None

    def side_fields(self, side: str) -> list[ActionField]:
        return [replace(each, name=f"{side}_{each.name}") for each in self.crew_fields]

    @property
    def fields(self) -> list[ActionField]:
        return [*(each for side in SIDES for each in self.side_fields(side)), *self.shared_fields]

    def read(self, typed: Mapping[str, str]) -> tuple[dict[str, Any], dict[str, str]]:
        """The value of each of `fields`, and a message for each that can't be read, which keeps its default."""
        values = {}
        errors = {}
        for each in self.fields:
            values[each.name] = each.clean(each.initial)
            if text := typed.get(each.name, "").strip():
                try:
                    values[each.name] = each.clean(text)
                except ValueError as error:
                    errors[each.name] = str(error)
        return values, errors

    def matchup(self, own: CalculationT, opponent: CalculationT, values: Mapping[str, Any] | None = None) -> Matchup:
        """Both ships' fire. `values` come from `read`, and are the defaults if left out."""
        values = values or self.read({})[0]
        first, second = (
            Combatant(ship, {each.name: values[f"{side}_{each.name}"] for each in self.crew_fields})
            for side, ship in zip(SIDES, (own, opponent), strict=True)
        )
        shared = {each.name: values[each.name] for each in self.shared_fields}
        return Matchup(self.attack(first, second, **shared), self.attack(second, first, **shared))
