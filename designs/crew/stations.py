"""A vessel's stations, with who holds each and what they roll, and the form that changes them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms

from designs.access import PlayAccess
from designs.access.crew import visible_crew
from designs.models import CrewMember, Vessel
from designs.models.crew import UNNAMED
from rules.play.crew import STATION_LABELS, Station

# Stands for a holder who is hidden from the reader.
_SECRET = "hidden"


@dataclass(frozen=True)
class StationRow:
    station: Station
    weapon: str
    label: str
    holder: CrewMember | None
    # Empty if nobody holds it.
    holder_name: str
    dice: str

    @property
    def field_name(self) -> str:
        return f"{self.station}-{self.weapon}" if self.weapon else self.station


def station_rows(access: PlayAccess, vessel: Vessel) -> list[StationRow]:
    """For a reader who sees the whole vessel."""
    rules = vessel.rule_system.play.crew
    state = vessel.load_state()
    holders = {(each.station, each.weapon): each.member for each in vessel.crew_assignments.all()}
    rows = []
    for station in rules.stations:
        weapons = rules.weapons(state) if station == "gunner" else {}
        for weapon, label in {"": STATION_LABELS[station], **weapons}.items():
            holder = holders.get((station, weapon))
            # A ship's only weapon needs no gunner but the ship's.
            if weapon and len(weapons) == 1 and holder is None:
                continue
            name = holder.as_person(players_are_reading=not access.is_gm).name if holder else ""
            rows.append(StationRow(station, weapon, label, holder, name, rules.describe_dice(state, station, weapon)))
    return rows


class StationsForm(forms.Form):
    """Saves only the stations that this user changed, so that two people can each take a seat at once."""

    def __init__(self, data: Mapping[str, Any] | None, access: PlayAccess, vessel: Vessel) -> None:
        super().__init__(data)
        self.rows = station_rows(access, vessel)
        crew = visible_crew(access).filter(system=vessel.system)
        people = [(str(person.pk), f"{person} (hidden)" if person.hidden else person.name) for person in crew]
        self.has_people = bool(people)
        for row in self.rows:
            choices = [("", "The ship's gunner" if row.weapon else "Nobody named"), *people]
            current = str(row.holder.pk) if row.holder else ""
            if current not in dict(choices):
                current = _SECRET
                choices.append((_SECRET, UNNAMED))
            self.fields[row.field_name] = forms.ChoiceField(
                label=row.label,
                choices=choices,
                initial=current,
                required=False,
                show_hidden_initial=True,
                widget=forms.Select({"class": "form-select"}),
                error_messages={"invalid_choice": "That person is no longer in the crew."},
            )

    def rows_with_fields(self) -> list[tuple[StationRow, forms.BoundField]]:
        return [(row, self[row.field_name]) for row in self.rows]

    def changed_holders(self) -> dict[tuple[Station, str], UUID | None]:
        chosen = ((row, self.cleaned_data[row.field_name]) for row in self.rows if row.field_name in self.changed_data)
        return {(row.station, row.weapon): UUID(key) if key else None for row, key in chosen if key != _SECRET}
