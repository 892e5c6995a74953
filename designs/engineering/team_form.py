"""The part of a step's form that plans its team."""

from collections.abc import Iterator
from typing import Any

from django import forms

from designs.common.form_fields import (
    DiceField,
    MoneyField,
    ParsedField,
    SingleLineField,
    WholeNumberField,
    add_bootstrap_class,
)
from rules.d6.project.basis import ProjectBasis
from rules.d6.project.teams import Team, Trade, Worker, with_violations_waived
from rules.dice import Dice
from rules.engine.display import capitalize_first, number
from rules.engine.rolling import parse_rolled_numbers

MAX_ROWS = 30
MAX_DICE = "30D"
_DEFAULT_SKILL = Dice.parse("4D")
FormData = dict[str, str]


class NumbersField(ParsedField):
    def parse(self, text: str) -> list[int]:
        return parse_rolled_numbers(text)


class AlwaysBoundForm(forms.Form):
    """Bound even on a GET, because the forecast is calculated from its initial values."""

    use_required_attribute = False

    def style_fields(self) -> None:
        for field in self.fields.values():
            add_bootstrap_class(field)
            field.error_messages["required"] = "Fill this in."


class WorkerForm(AlwaysBoundForm):
    name = SingleLineField(max_length=60, required=False)
    count = WholeNumberField(1, 1_000_000, label="How many", required=False)
    skill = DiceField("1D", MAX_DICE)
    stamina = DiceField("1D", MAX_DICE)
    rolled = NumbersField(label="Stamina totals", required=False)

    def __init__(self, data: FormData, position: int, trade: Trade, skills: list[str]) -> None:
        super().__init__(data, prefix=f"w{position}")
        self.position = position
        self.trade = trade
        self.skills = skills
        self.fields["skill"].label = "(A) Engineering" if trade == "engineers" else "Repair"
        self.fields["name"].widget.attrs["placeholder"] = self.default_name
        for index, skill in enumerate(skills):
            self.fields[f"knows{index}"] = DiceField("0D", MAX_DICE, label=capitalize_first(skill), required=False)
        self.style_fields()

    @property
    def default_name(self) -> str:
        return f"{self.trade.removesuffix('s').capitalize()} {self.position + 1}"

    @property
    def is_blank(self) -> bool:
        return not any((self[name].data or "").strip() for name in self.fields)

    @property
    def dice_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("skill", "stamina", *(f"knows{index}" for index in range(len(self.skills))))]

    def worker(self) -> Worker:
        cleaned = self.cleaned_data
        knows = {skill: cleaned[f"knows{index}"] for index, skill in enumerate(self.skills) if cleaned[f"knows{index}"]}
        name = cleaned["name"] or self.default_name
        count = cleaned["count"] or 1
        return Worker(name=name, count=count, skill=cleaned["skill"], stamina=cleaned["stamina"], knows=knows)


class TeamForm(AlwaysBoundForm):
    hours_a_day = WholeNumberField(1, 100)
    hired = forms.BooleanField(label="Hired, not volunteers or droids", required=False)
    wage = MoneyField(label="Wage an hour", help_text="For each engineer. Blank if unpaid.")
    overtime_pay = MoneyField(label="Overtime pay an hour", help_text="On top of other pay.")
    waive = forms.BooleanField(label="Waive this", required=False)

    def __init__(
        self,
        data: FormData | None,
        basis: ProjectBasis,
        trade: Trade,
        saved: Team | None,
        crew: dict[str, Worker],
        *,
        is_gm: bool,
    ) -> None:
        self.basis = basis
        self.crew = crew
        self.trade = trade
        self.skills = list(basis.prerequisites) if trade == "engineers" else []
        self.saved = saved or Team(trade=trade, workers=[self._new_worker()], hours_a_day=basis.numbers.workday_hours)
        values, row_count = self._saved_values() if data is None else self._posted_values(data)
        super().__init__(values)
        self.rows = [WorkerForm(values, position, trade, self.skills) for position in range(row_count)]
        del self.fields["wage" if trade == "mechanics" else "hired"]
        if not is_gm:
            for name in ("wage", "overtime_pay", "waive"):
                self.fields.pop(name, None)
        self.style_fields()

    def _new_worker(self) -> Worker:
        knows = self.basis.prerequisites if self.skills else {}
        return Worker(name="", skill=_DEFAULT_SKILL, knows=knows)

    def _row_values(self, position: int, worker: Worker) -> FormData:
        knows = {f"knows{index}": str(worker.knows.get(skill, "")) for index, skill in enumerate(self.skills)}
        row_values = {
            "name": worker.name,
            "count": number(worker.count),
            "skill": worker.skill,
            "stamina": worker.stamina,
        }
        return {f"w{position}-{name}": str(value) for name, value in (row_values | knows).items()}

    def _saved_values(self) -> tuple[FormData, int]:
        """The form's data, and its number of rows."""
        team = self.saved
        values = {
            "hours_a_day": str(team.hours_a_day),
            "hired": "on" if team.hired else "",
            "wage": number(team.wage) if team.wage else "",
            "overtime_pay": number(team.overtime_pay) if team.overtime_pay else "",
        }
        for position, worker in enumerate(team.workers):
            values |= self._row_values(position, worker)
        return values, len(team.workers)

    def _posted_values(self, data: FormData) -> tuple[FormData, int]:
        """The posted data and its number of rows, renumbered after any press of Add or Remove."""
        posted_prefixes = tuple(f"w{position}-" for position in range(MAX_ROWS) if f"w{position}-skill" in data)
        kept = [prefix for prefix in posted_prefixes if data.get("remove") != prefix.strip("w-")]
        values = {name: text for name, text in data.items() if not name.startswith(posted_prefixes)}
        for position, prefix in enumerate(kept):
            for name, text in data.items():
                if name.startswith(prefix):
                    values[f"w{position}-{name.removeprefix(prefix)}"] = text
        if worker := self.crew.get(data.get("add_crew", "")):
            position = self._position_for(worker, values, len(kept))
            if position < MAX_ROWS:
                return values | self._row_values(position, worker), max(len(kept), position + 1)
        if not kept or ("add" in data and len(kept) < MAX_ROWS):
            return values | self._row_values(len(kept), self._new_worker()), len(kept) + 1
        return values, len(kept)

    def _position_for(self, worker: Worker, values: FormData, row_count: int) -> int:
        """Their own row if they have one, or else one that nobody has filled in, or else a new one."""
        for position in range(row_count):
            if values.get(f"w{position}-name") == worker.name:
                return position
        for position in range(row_count):
            if self._row_values(position, self._new_worker()).items() <= values.items():
                return position
        return row_count

    @property
    def filled_rows(self) -> list[WorkerForm]:
        return [row for row in self.rows if not row.is_blank] or self.rows[:1]

    @property
    def subforms(self) -> Iterator[AlwaysBoundForm]:
        yield self
        yield from self.filled_rows

    @property
    def has_typed_stamina(self) -> bool:
        return any(row["rolled"].data for row in self.rows)

    @property
    def has_room(self) -> bool:
        return len(self.rows) < MAX_ROWS

    def team(self) -> Team:
        """Fields that a player may not set keep the values that the GM saved."""
        cleaned: dict[str, Any] = {name: value or 0 for name, value in self.cleaned_data.items()}
        workers = [row.worker() for row in self.filled_rows]
        waives = cleaned.pop("waive", False)
        team = Team.model_validate(dict(self.saved) | cleaned | {"workers": workers})
        return with_violations_waived(self.basis, team) if waives else team

    def stamina(self) -> dict[int, list[int]]:
        return {
            position: totals for position, row in enumerate(self.filled_rows) if (totals := row.cleaned_data["rolled"])
        }
