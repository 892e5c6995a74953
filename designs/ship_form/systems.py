"""What the builder needs from each rule system, found in designs.ship_form.<key>."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

from designs.common.builder_fields import BuilderText
from designs.ship_form.layout import FormLayout, FormSection
from rules.engine.system import AnySystem
from rules.engine.tables import Tables


@dataclass
class FormHints:
    """What the form says beside its fields for the current ship. Fields are named as a sheet names them."""

    hints: dict[str, str] = field(default_factory=dict)
    # Fields that don't apply, with the reason. They show only while they hold a value.
    unused: dict[str, str] = field(default_factory=dict)
    # What − and + start from in a blank field that doesn't mean 0.
    start_values: dict[str, int] = field(default_factory=dict)
    # Groups that collapse when they don't apply, with the reason, or "" while they do.
    collapsed_groups: dict[str, str] = field(default_factory=dict)
    # What a blank field stands for, where that depends on the ship.
    placeholders: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Picture:
    """The context of sheet/pictures/<key>.html, and the system's own measure of how full the ship is."""

    drawing: dict[str, Any]
    gauge: str = ""
    # A cap on the total that the rules set, apart from any budget.
    cap: int | None = None


@dataclass(frozen=True)
class SystemForm:
    sections: Callable[[Any], list[FormSection]]
    hints: Callable[[Any], FormHints]
    picture: Callable[[Any], Picture]


@cache
def system_form(system: AnySystem) -> SystemForm:
    form: SystemForm = import_module(f"designs.ship_form.{system.key}").FORM
    return form


@lru_cache(maxsize=64)
def layout_for(system: AnySystem, tables: Tables, *, with_rulings: bool = True) -> FormLayout:
    sections = [section for section in system_form(system).sections(tables) if with_rulings or section.key != "rulings"]
    return FormLayout(sections, BuilderText("name", "Ship name"))
