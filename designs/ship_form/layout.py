"""The sections, groups and row lists that a system's form is made of, as crispy layout objects."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from crispy_forms.layout import LayoutObject
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from designs.common.builder_fields import BuilderField
from designs.ship_form.appearance_fields import APPEARANCE_FIELDS
from rules.engine.values import MAX_ROWS

# Stands for the id in the row that the page copies when one is added.
NEW_ROW = "__row__"


def _render_field(name: str, field: BuilderField, value: str, is_locked: bool) -> str:
    # Not through crispy's render_field, which renders several templates for each field and is far slower.
    context = {"name": name, "field": field, "value": value, "is_locked": is_locked}
    return render_to_string("builder/form/field.html", context)


# Most of a form is blank, and a blank field is the same for every ship of an edition.
@lru_cache(maxsize=1024)
def _render_blank_field(name: str, field: BuilderField, is_locked: bool) -> str:
    return _render_field(name, field, "", is_locked)


def _render_fields(names: list[str], form: Any) -> SafeString:
    rendered = []
    for name in names:
        if name not in form.fields:
            continue
        field = form.fields[name]
        is_locked = name in form.locked_fields
        if value := form.initial.get(name):
            rendered.append(_render_field(name, field, value, is_locked))
        else:
            rendered.append(_render_blank_field(name, field, is_locked))
    return mark_safe("".join(rendered))


class FormPart(LayoutObject):  # type: ignore[misc]
    fields: list[Any]


class FieldGroup(FormPart):
    """A grid of fields. With `fold` it is collapsible, and `FormHints` can open or close it by `name`."""

    def __init__(
        self,
        *builder_fields: BuilderField,
        title: str = "",
        name: str = "",
        fold: bool = False,
        note: str = "",
        style: str = "",
    ) -> None:
        self.builder_fields = builder_fields
        self.fields = [field.path for field in builder_fields]
        self.title = title
        self.name = name
        self.fold = fold
        self.note = note
        self.style = style

    @property
    def template(self) -> str:
        return "builder/form/collapsible_group.html" if self.fold else "builder/form/group.html"

    def render(self, form: Any, context: Context, **options: Any) -> str:
        fields = _render_fields(self.fields, form)
        if not fields:
            return ""
        return render_to_string(self.template, {**vars(self), "fields": fields})


class PartList(FieldGroup):
    """A count for each part in a table. Only the fitted ones show, and a button adds the others."""

    def __init__(self, name: str, noun: str, *builder_fields: BuilderField) -> None:
        super().__init__(*builder_fields, name=name)
        self.noun = noun

    @property
    def template(self) -> str:
        return "builder/form/part_list.html"


class RowList(FormPart):
    """A list that rows are added to. A row's fields are named `list.id.path`.

    With a `summary`, such as ("{type}", "{ammo_loaded} loaded"), each row folds to one line. summaries.js fills it in.
    """

    def __init__(
        self,
        name: str,
        noun: str,
        *builder_fields: BuilderField,
        more: tuple[BuilderField, ...] = (),
        more_title: str = "",
        new_row: Mapping[str, str] | None = None,
        summary: Sequence[str] = (),
        single_value: bool = False,
        style: str = "",
    ) -> None:
        self.name = name
        self.noun = noun
        self.style = style
        self.fields = []
        self.main = builder_fields
        self.more = more
        self.more_title = more_title
        self.builder_fields = (*builder_fields, *more)
        self.new_row = new_row or {}
        self.summary = json.dumps(summary) if summary else ""
        # In the file each row is its one value, not an object with an id.
        self.single_value = single_value

    def names(self, row_id: str, builder_fields: tuple[BuilderField, ...]) -> list[str]:
        return [f"{self.name}.{row_id}.{field.path}" for field in builder_fields]

    def fields_of_row(self, row_id: str) -> dict[str, BuilderField]:
        return dict(zip(self.names(row_id, self.builder_fields), self.builder_fields, strict=True))

    def render(self, form: Any, context: Context, **options: Any) -> str:
        row_list = {
            **vars(self),
            "rows": [self._row_context(row_id, form) for row_id in form.row_ids[self.name]],
            "blank_row": self._row_context(NEW_ROW, form),
            "max_rows": MAX_ROWS,
        }
        return render_to_string("builder/form/row_list.html", row_list)

    def _row_context(self, row_id: str, form: Any) -> dict[str, str]:
        return {
            "id": row_id,
            "main": _render_fields(self.names(row_id, self.main), form),
            "more": _render_fields(self.names(row_id, self.more), form),
        }


class FormSection(FormPart):
    """A card. With a `summary` it folds to one line, like a row, and starts so unless a field in `needs` is blank."""

    def __init__(
        self,
        key: str,
        title: str,
        *parts: FieldGroup | RowList,
        short: str = "",
        summary: Sequence[str] = (),
        empty_summary: str = "None",
        needs: Sequence[str] = (),
    ) -> None:
        self.key = key
        self.title = title
        self.short = short or title
        self.parts = parts
        self.fields = list(parts)
        self.summary = json.dumps(summary) if summary else ""
        self.empty_summary = empty_summary
        self.needs = needs

    def render(self, form: Any, context: Context, **options: Any) -> str:
        parts = mark_safe("".join(part.render(form, context, **options) for part in self.parts))
        is_open = not all(form.initial.get(name) for name in self.needs)
        return render_to_string("builder/form/section.html", {**vars(self), "is_open": is_open, "parts": parts})


class FormLayout:
    """One system's whole form under one edition, indexed by field name."""

    def __init__(self, sections: list[FormSection], name_field: BuilderField) -> None:
        self.sections = sections
        self.builder_fields = {field.path: field for field in (name_field, *APPEARANCE_FIELDS)}
        self.row_lists: dict[str, RowList] = {}
        self._section_of: dict[str, str] = {}
        for section, part in self._parts():
            if isinstance(part, RowList):
                self.row_lists[part.name] = part
            else:
                self.builder_fields |= {field.path: field for field in part.builder_fields}
            for path in filter(None, (part.name, *part.fields)):
                self._section_of[path] = section.key
                self._section_of.setdefault(path.partition(".")[0], section.key)

    def _parts(self) -> Iterator[tuple[FormSection, FieldGroup | RowList]]:
        return ((section, part) for section in self.sections for part in section.parts)

    def section_of(self, name: str) -> str:
        return self._section_of.get(name) or self._section_of.get(name.partition(".")[0], "")

    def row_ids(self, values: Mapping[str, str]) -> dict[str, list[str]]:
        """Each list's rows, in the order in which their fields come."""
        ids_by_list: dict[str, dict[str, None]] = {name: {} for name in self.row_lists}
        for name in values:
            match name.split("."):
                case [list_name, row_id, _] if list_name in ids_by_list:
                    ids_by_list[list_name][row_id] = None
        return {name: list(ids) for name, ids in ids_by_list.items()}
