"""The form of each step, and the StepRequest that it gives."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from django import forms

from designs.access import ProjectAccess
from designs.common.form_fields import DiceField, MoneyField, ParsedField, SingleLineField, WholeNumberField
from designs.engineering.crew_workers import crew_pilots, crew_workers
from designs.engineering.production_runs import ships_in_stock
from designs.engineering.team_form import MAX_DICE, AlwaysBoundForm, FormData, NumbersField, TeamForm
from rules.d6.project.jobs import TRADES
from rules.d6.project.state import StepName, StepRequest, UnpaidLabour
from rules.d6.project.unpaid_labour import UNPAID_LABOUR_STEPS
from rules.engine.arithmetic import round_half_up
from rules.engine.display import counted, number
from rules.engine.parsing import normalize_text, parse_money
from rules.engine.rolling import SIDES, WILD_DIE_RULINGS
from rules.engine.values import MAX_BUDGET

_MAX_DAYS = 1_000_000
ROLLED_STEPS = ("blueprints", "prototype", "flight", "fix")


class SignedCreditsField(ParsedField):
    def parse(self, text: str) -> int:
        text = normalize_text(text)
        if (amount := round_half_up(parse_money(text.lstrip("+- ")))) > MAX_BUDGET:
            raise ValueError("This is too large.")
        return -amount if text.startswith("-") else amount


class PriceField(MoneyField):
    """Cleans to whole credits, or None if blank."""

    def clean(self, value: Any) -> int | None:
        amount = super().clean(value)
        if amount is not None and amount.denominator != 1:
            raise forms.ValidationError("Use whole credits.")
        return None if amount is None else int(amount)


_UNPAID_LABOUR_FIELDS: dict[str, forms.Field] = {
    "food": PriceField(label="Food a day", help_text="For each volunteer."),
    "droids": WholeNumberField(0, 10**12, label="Droids", help_text="How many of the workers.", required=False),
    "droid_price": PriceField(label="Price of a droid", help_text="Each is bought once."),
}
_GM_COST_FIELDS = {
    "days": WholeNumberField(0, _MAX_DAYS, label="Days lost", required=False),
    "credits": SignedCreditsField(
        label="Credits spent", help_text="With a minus for salvage or income.", required=False
    ),
}
_FIELDS: dict[str, dict[str, forms.Field]] = {
    "blueprints": {},
    "prototype": {},
    "fix": {
        "flaw": forms.TypedChoiceField(coerce=int),
        "new_flaw": forms.BooleanField(label="A false fix leaves a new flaw, not the same one", required=False),
    },
    "modify": {"flaw": forms.TypedChoiceField(coerce=int)},
    "flight": {"pilot": DiceField("1D", MAX_DICE, label="Piloting")},
    "factory": {
        "days": WholeNumberField(
            0, _MAX_DAYS, label="Days to build it", help_text="The rules leave this to you.", required=False
        ),
        "workers": WholeNumberField(1, 10**12, label="Room for workers"),
    },
    "produce": {
        "way": forms.ChoiceField(label="Production"),
        "ships": WholeNumberField(1, 1_000_000),
        "workers": WholeNumberField(1, 10**12),
        "hired": forms.BooleanField(label="Hired, not volunteers or droids", required=False),
    },
    "sell": {
        "run": forms.TypedChoiceField(label="Production run", coerce=int),
        "ships": WholeNumberField(1, 1_000_000),
        "price": PriceField(label="Price of each", help_text="Blank for the Base Cost."),
    },
    "aftermath": {
        "text": SingleLineField(label="What happened", max_length=500, required=False),
        **_GM_COST_FIELDS,
        "survives": forms.BooleanField(label="The prototype survives", required=False),
    },
    "note": {
        "text": SingleLineField(label="What happened", max_length=500),
        **_GM_COST_FIELDS,
        "prototype": forms.ChoiceField(label="Overrule the prototype", required=False),
        "flaw": forms.TypedChoiceField(label="Strike out a known flaw", coerce=int, required=False, empty_value=None),
    },
    "reveal": {"hidden_flaw": SingleLineField(widget=forms.HiddenInput)},
}
_REAL_DICE_FIELDS: dict[str, forms.Field] = {
    "dice": NumbersField(
        label="Real dice",
        help_text="The total with pips, or each die with the Wild Die first. Leave it blank to have it rolled for you.",
        widget=forms.TextInput({"data-enter": "take"}),
        required=False,
    ),
    "wild_one": forms.BooleanField(label="The Wild Die showed 1", required=False),
}
_FLIGHT_DICE_FIELDS: dict[str, forms.Field] = {
    "days": WholeNumberField(0, _MAX_DAYS, label="Days, from real dice", required=False),
    "damage_die": WholeNumberField(1, SIDES, label="Damage die, if there is an accident", required=False),
}
STEPS = tuple(_FIELDS)


def _dice_fields(step: StepName) -> dict[str, forms.Field]:
    if step == "flight":
        return _REAL_DICE_FIELDS | _FLIGHT_DICE_FIELDS
    return _REAL_DICE_FIELDS if step in ROLLED_STEPS else {}


class StepForm(AlwaysBoundForm):
    def __init__(self, posted: FormData | None, access: ProjectAccess, step: StepName, query: FormData) -> None:
        """With nothing `posted`, it holds the defaults and the saved plan, overridden by the URL's `query`."""
        self.project = access.project
        self.step = step
        basis = self.project.basis
        self.stock = ships_in_stock(self.project) if step == "sell" else {}
        super().__init__(self._defaults() | query if posted is None else posted)
        self.pilots = crew_pilots(access) if step == "flight" else []
        self.team = None
        if trade := TRADES.get(step):
            crew = crew_workers(access, trade)
            self.team = TeamForm(posted, basis, trade, self.project.team(trade), crew, is_gm=access.is_gm)
        self.fields = deepcopy(_FIELDS[step])
        if not access.is_gm:
            self.fields.pop("new_flaw", None)
        self.own_names = list(self.fields)
        if step in UNPAID_LABOUR_STEPS:
            self.fields |= deepcopy(_UNPAID_LABOUR_FIELDS)
        dice_fields = _dice_fields(step) if access.can_take(step) else {}
        self.fields |= deepcopy(dice_fields)
        self.dice_names = list(dice_fields)
        if step in ROLLED_STEPS and not basis.fixed_ruling:
            choices = list(WILD_DIE_RULINGS.items())
            self.fields["ruling"] = forms.ChoiceField(label="If the Wild Die shows 1", choices=choices, required=False)
        for name, options in self._choices().items():
            if isinstance(field := self.fields.get(name), forms.ChoiceField):
                field.choices = options
        self.style_fields()

    def _choices(self) -> dict[str, list[tuple[Any, str]]]:
        progress = self.project.progress
        statuses = {"fix": ["found"], "modify": ["solved"]}.get(self.step, ["found", "solved"])
        flaws = [(flaw.number, f"{flaw.name} ({flaw.severity})") for flaw in progress.flaws_that_are(*statuses)]
        no_flaw = [("", "None")] if self.step == "note" else []
        prototype_changes = {"built": [("wrecked", "It is wrecked")], "wrecked": [("built", "It can fly")]}
        mass = [("mass", "Mass, in the factory")] if progress.has_factory else []
        return {
            "flaw": [*no_flaw, *flaws],
            "prototype": [("", "No change"), *prototype_changes.get(progress.prototype, ())],
            "run": self._run_choices(),
            "way": [*mass, ("limited", "Limited, in the workshop")],
        }

    def _run_choices(self) -> list[tuple[int, str]]:
        runs = self.project.entries.filter(number__in=self.stock).order_by("number")
        return [(run.number, f"{self.stock[run.number]:,} left, day {run.progress.days:,}") for run in runs]

    def _defaults(self) -> FormData:
        choices = self._choices()
        selected = {name: str(options[0][0]) for name, options in choices.items() if options}
        plan = self.project.saved_plan
        if plan and plan.step == self.step and plan.flaw in dict(choices["flaw"]):
            selected["flaw"] = str(plan.flaw)
        mechanics = self.project.team("mechanics")
        labour = plan.unpaid_labour if plan and plan.step == self.step else self.project.progress.unpaid_labour
        return {
            **selected,
            **{name: number(value) for name, value in labour if value},
            "pilot": str(self.project.progress.pilot or "4D"),
            "ships": number(next(iter(self.stock.values()), 1)),
            "workers": str(self._default_workers()),
            "hired": "" if mechanics and not mechanics.hired else "on",
        }

    def _default_workers(self) -> int:
        max_team_size = self.project.basis.prototype.team
        if self.step == "factory":
            return max_team_size
        if self.project.progress.has_factory:
            return self.project.progress.factory_workers
        mechanics = self.project.team("mechanics")
        return min(mechanics.size, max_team_size) if mechanics else 1

    @property
    def own_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.own_names]

    @property
    def unpaid_labour_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _UNPAID_LABOUR_FIELDS if name in self.fields]

    def clean(self) -> None:
        left = self.stock.get(self.cleaned_data.get("run", 0))
        if left and self.cleaned_data.get("ships", 0) > left:
            self.add_error("ships", f"That run has {counted(left, 'ship')} left to sell.")

    @property
    def dice_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.dice_names]

    def field_errors(self) -> Iterator[tuple[str, str]]:
        """The id of each invalid field, with its label and message."""
        for form in (self, *(self.team.subforms if self.team else ())):
            for field in form:
                if field.errors:
                    yield field.auto_id, f"{field.label}: {field.errors[0]}"

    def step_request(self) -> StepRequest:
        """Only for a form with no errors."""
        cleaned = {name: value for name, value in self.cleaned_data.items() if name in StepRequest.model_fields}
        cleaned = {name: value for name, value in cleaned.items() if value is not None}
        if self.team:
            cleaned |= {"team": self.team.team(), "stamina": self.team.stamina()}
        labour = UnpaidLabour(**{name: self.cleaned_data.get(name) or 0 for name in _UNPAID_LABOUR_FIELDS})
        return StepRequest(step=self.step, unpaid_labour=labour, **cleaned)
