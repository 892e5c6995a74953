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


def _render_entries(names: list[str], form: Any) -> SafeString:
    # Not through crispy's render_field, whose Django template for each field took most of the page's time.
    fields = [(name, form.fields[name], form.initial.get(name)) for name in names if name in form.fields]
    context = {"fields": fields, "locked": form.locked}
    return mark_safe(render_to_string("builder/form/fields.jinja", context, using="jinja2"))


class Box(LayoutObject):  # type: ignore[misc]
    fields: list[Any]


class Group(Box):
    """A grid of fields. With `fold` it sits in a disclosure, which a `Guide` can open and close by `name`."""

    def __init__(
        self,
        *entries: BuilderField,
        title: str = "",
        name: str = "",
        fold: bool = False,
        note: str = "",
        style: str = "",
    ) -> None:
        self.entries, self.fields = entries, [entry.path for entry in entries]
        self.title, self.name, self.fold, self.note, self.style = title, name, fold, note, style

    def render(self, form: Any, context: Context, **options: Any) -> str:
        fields = _render_entries(self.fields, form)
        if not fields:
            return ""
        return render_to_string("builder/form/group.html", {**vars(self), "fields": fields})


class RowList(Box):
    """A list that rows are added to. A row's fields are named `list.id.path`."""

    def __init__(
        self,
        name: str,
        noun: str,
        *entries: BuilderField,
        more: tuple[BuilderField, ...] = (),
        more_title: str = "",
        new_row: Mapping[str, str] | None = None,
        bare: bool = False,
        style: str = "",
    ) -> None:
        self.name, self.noun, self.style, self.fields = name, noun, style, []
        self.main, self.more, self.more_title = entries, more, more_title
        self.entries = (*entries, *more)
        self.new_row = new_row or {}
        # In the file each row is its one value, not an object with an id.
        self.bare = bare

    def names(self, row_id: str, entries: tuple[BuilderField, ...]) -> list[str]:
        return [f"{self.name}.{row_id}.{entry.path}" for entry in entries]

    def render(self, form: Any, context: Context, **options: Any) -> str:
        rows = [
            {
                "id": row_id,
                "main": _render_entries(self.names(row_id, self.main), form),
                "more": _render_entries(self.names(row_id, self.more), form),
            }
            for row_id in (*form.row_ids[self.name], NEW_ROW)
        ]
        return render_to_string("builder/form/row_list.html", {**vars(self), "rows": rows, "most": MAX_ROWS})


class Section(Box):
    def __init__(self, key: str, title: str, *boxes: Group | RowList, short: str = "") -> None:
        self.key, self.title, self.short = key, title, short or title
        self.boxes, self.fields = boxes, list(boxes)

    def render(self, form: Any, context: Context, **options: Any) -> str:
        boxes = mark_safe("".join(box.render(form, context, **options) for box in self.boxes))
        return render_to_string("builder/form/section.html", {**vars(self), "boxes": boxes})


class FormLayout:
    """One system's whole form under one edition, indexed for reading."""

    def __init__(self, sections: list[Section], name_entry: BuilderField) -> None:
        self.sections = sections
        self.entries = {name_entry.path: name_entry}
        self.row_lists: dict[str, RowList] = {}
        self._section_of: dict[str, str] = {}
        for section, box in self._boxes():
            if isinstance(box, RowList):
                self.row_lists[box.name] = box
            else:
                self.entries |= {entry.path: entry for entry in box.entries}
            for path in filter(None, (box.name, *box.fields)):
                self._section_of[path] = section.key
                self._section_of.setdefault(path.partition(".")[0], section.key)

    def _boxes(self) -> Iterator[tuple[Section, Group | RowList]]:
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
