"""The boxes that a system's form is made of, as crispy layout objects."""

from collections.abc import Iterator, Mapping
from typing import Any

from crispy_forms.layout import LayoutObject
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from designs.common.builder_fields import BuilderField
from rules.engine.values import MAX_ROWS

# Stands for the id in the row that the page copies when one is added.
NEW_ROW = "__row__"


def _render_fields(names: list[str], form: Any) -> SafeString:
    # Not through crispy's render_field, which renders several templates for each field and is far slower.
    fields = [(name, form.fields[name], form.initial.get(name, "")) for name in names if name in form.fields]
    if not fields:
        return SafeString()
    context = {"fields": fields, "locked": form.locked}
    return render_to_string("builder/form/fields.html", context)


class FormPart(LayoutObject):  # type: ignore[misc]
    fields: list[Any]


class FieldGroup(FormPart):
    """A grid of fields. With `fold` it sits in a disclosure, which a `FormHints` can open and close by `name`."""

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
        self.fields = [entry.path for entry in builder_fields]
        self.title = title
        self.name = name
        self.fold = fold
        self.note = note
        self.style = style

    def render(self, form: Any, context: Context, **options: Any) -> str:
        fields = _render_fields(self.fields, form)
        if not fields:
            return ""
        return render_to_string("builder/form/group.html", {**vars(self), "fields": fields})


class RowList(FormPart):
    """A list that rows are added to. A row's fields are named `list.id.path`."""

    def __init__(
        self,
        name: str,
        noun: str,
        *builder_fields: BuilderField,
        more: tuple[BuilderField, ...] = (),
        more_title: str = "",
        new_row: Mapping[str, str] | None = None,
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
        # In the file each row is its one value, not an object with an id.
        self.single_value = single_value

    def names(self, row_id: str, builder_fields: tuple[BuilderField, ...]) -> list[str]:
        return [f"{self.name}.{row_id}.{entry.path}" for entry in builder_fields]

    def render(self, form: Any, context: Context, **options: Any) -> str:
        rows = [
            {
                "id": row_id,
                "main": _render_fields(self.names(row_id, self.main), form),
                "more": _render_fields(self.names(row_id, self.more), form),
            }
            for row_id in (*form.row_ids[self.name], NEW_ROW)
        ]
        return render_to_string("builder/form/row_list.html", {**vars(self), "rows": rows, "max_rows": MAX_ROWS})


class FormSection(FormPart):
    def __init__(self, key: str, title: str, *boxes: FieldGroup | RowList, short: str = "") -> None:
        self.key = key
        self.title = title
        self.short = short or title
        self.boxes = boxes
        self.fields = list(boxes)

    def render(self, form: Any, context: Context, **options: Any) -> str:
        boxes = mark_safe("".join(box.render(form, context, **options) for box in self.boxes))
        return render_to_string("builder/form/section.html", {**vars(self), "boxes": boxes})


class FormLayout:
    """One system's whole form under one edition, indexed for reading."""

    def __init__(self, sections: list[FormSection], name_entry: BuilderField) -> None:
        self.sections = sections
        self.builder_fields = {name_entry.path: name_entry}
        self.row_lists: dict[str, RowList] = {}
        self._section_of: dict[str, str] = {}
        for section, box in self._boxes():
            if isinstance(box, RowList):
                self.row_lists[box.name] = box
            else:
                self.builder_fields |= {entry.path: entry for entry in box.builder_fields}
            for path in filter(None, (box.name, *box.fields)):
                self._section_of[path] = section.key
                self._section_of.setdefault(path.partition(".")[0], section.key)

    def _boxes(self) -> Iterator[tuple[FormSection, FieldGroup | RowList]]:
        return ((section, box) for section in self.sections for box in section.boxes)

    def section_of(self, name: str) -> str:
        return self._section_of.get(name) or self._section_of.get(name.partition(".")[0], "")

    def row_ids(self, values: Mapping[str, str]) -> dict[str, list[str]]:
        """Each list's rows, in the order in which their fields come."""
        found: dict[str, dict[str, None]] = {name: {} for name in self.row_lists}
        for name in values:
            parts = name.split(".")
            if len(parts) == 3 and parts[0] in found:
                found[parts[0]][parts[1]] = None
        return {name: list(ids) for name, ids in found.items()}
