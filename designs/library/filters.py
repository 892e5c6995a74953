"""Searching, filtering and sorting a list of ships. The choices come only from ships that the reader may see."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from django import forms
from django.db.models import FloatField, Q, QuerySet, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from designs.common.form_fields import MoneyField, SingleLineField
from designs.common.tags import pack_tags, unpack_tags
from designs.models import Design, Review
from designs.services.ship_saving import fold_for_search
from rules.engine.key_figures import COMMON_LABELS
from rules.systems import SYSTEMS

_MAX_WORDS = 10


def _figure_sorts() -> Iterator[tuple[str, tuple[str, tuple[Any, ...]]]]:
    """Dice and hit points don't compare, so these keep each system's ships together."""
    for name, label in COMMON_LABELS._asdict().items():
        rank = Cast(KT(f"key_figures__{name}__rank"), FloatField())
        yield name, (f"Best {label.lower()}", ("system", rank.desc(nulls_last=True), "name_order", "id"))
        yield f"-{name}", (f"Worst {label.lower()}", ("system", rank.asc(nulls_first=True), "name_order", "id"))


_SORTS: dict[str, tuple[str, tuple[Any, ...]]] = {
    "": ("Last edited", ("-updated", "id")),
    "name": ("Name", ("name_order", "id")),
    "-name": ("Name, Z to A", ("-name_order", "-id")),
    "cheapest": ("Cheapest", ("total_order", "id")),
    "dearest": ("Most expensive", ("-total_order", "-id")),
    **dict(_figure_sorts()),
}
_LEGALITY = {
    "legal": ("Legal", Q(error_count=0)),
    "waived": ("Legal by a waiver", Q(error_count=0, waived_count__gt=0)),
    "illegal": ("Breaks a limit", Q(error_count__gt=0)),
}
_UNSUBMITTED = "none"


def _open_choice_field(label: str) -> forms.Field:
    """Any value may be asked for: one that no ship has finds nothing."""
    return SingleLineField(label=label, required=False, max_length=300, widget=forms.Select)


def _choice_field(label: str, choices: Iterable[tuple[str, Any]]) -> forms.Field:
    return forms.ChoiceField(label=label, required=False, choices=[("", "Any"), *choices])


class LibraryFilter(forms.Form):
    q = SingleLineField(label="Search", required=False, max_length=200)
    system = _choice_field("System", ((key, system.name) for key, system in SYSTEMS.items()))
    kind = _open_choice_field("Class")
    legality = _choice_field("Legality", ((key, label) for key, (label, _) in _LEGALITY.items()))
    review = _choice_field("Approval", ((value or _UNSUBMITTED, label) for value, label in Review.choices))
    tag = _open_choice_field("Tag")
    owner = _open_choice_field("Owner")
    least = MoneyField(label="Price from")
    most = MoneyField(label="Price to")
    sort = forms.ChoiceField(label="Sort by", required=False, choices=[(key, sort[0]) for key, sort in _SORTS.items()])
    view = forms.ChoiceField(required=False, choices=[("", "Cards"), ("table", "Table")])

    def __init__(self, query: Mapping[str, Any], *, in_campaign: bool) -> None:
        super().__init__(query)
        if not in_campaign:
            del self.fields["review"]
            del self.fields["owner"]
        self.is_valid()

    @property
    def filter_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("q", "sort", "view")]

    @property
    def filter_count(self) -> int:
        return sum(bool(field.data) for field in self.filter_fields)

    @property
    def is_filtering(self) -> bool:
        return bool(self.filter_count or self["q"].data)

    def apply(self, designs: QuerySet[Design]) -> QuerySet[Design]:
        """Leaves out a filter that can't be read, which the form then explains."""
        chosen = {name: value for name, value in self.cleaned_data.items() if value not in ("", None)}
        words = fold_for_search(chosen.get("q", "")).split()[:_MAX_WORDS]
        conditions = [Q(search_text__contains=word) for word in words]
        condition_for: dict[str, Callable[[Any], Q]] = {
            "system": lambda key: Q(system=key),
            "kind": lambda kind: Q(kind=kind),
            "legality": lambda key: _LEGALITY[key][1],
            "review": lambda review: Q(review="" if review == _UNSUBMITTED else review),
            "tag": lambda tag: Q(packed_tags__contains=pack_tags([tag.lower()])),
            "owner": lambda name: Q(owner__username=name),
            "least": lambda amount: Q(total_order__gte=float(amount)),
            "most": lambda amount: Q(total_order__lte=float(amount)),
        }
        conditions += [condition_for[name](value) for name, value in chosen.items() if name in condition_for]
        _, ordering = _SORTS[chosen.get("sort", "")]
        return designs.filter(*conditions).order_by(*ordering)

    def fill_choices(self, designs: QuerySet[Design], owners: Iterable[str] = ()) -> None:
        """Fills the class, tag and owner menus, with one query."""
        kinds = designs.order_by().values_list("kind", Value("kind")).distinct()
        tags = designs.order_by().values_list("packed_tags", Value("tags")).distinct()
        found = list(kinds.union(tags, all=True))
        choices = {
            "kind": {text for text, column in found if column == "kind"},
            "tag": {tag for text, column in found if column == "tags" for tag in unpack_tags(text)},
            "owner": set(owners),
        }
        for name in choices.keys() & self.fields.keys():
            values = sorted(choices[name] | {self.cleaned_data.get(name, "")}, key=fold_for_search)
            self.fields[name].widget.choices = [("", "Any"), *((value, value) for value in values if value)]
