"""One system's rules as HTML: its template in rules/chapters/, filled from an edition's tables."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from django.template import Context, Engine
from django.utils.safestring import SafeString

from rules.engine.custom_rules.tables import TablesWithRules
from rules.engine.system import AnySystem


@cache
def _engine() -> Engine:
    # An engine of its own keeps short tag names like `table` and `n` out of the site's other templates.
    return Engine(dirs=Engine.get_default().dirs, builtins=["rules.reference.tags"])


class Heading(NamedTuple):
    anchor: str
    title: str


@dataclass
class Chapter:
    """The state that the tags in rules.reference.tags share while a chapter is rendered."""

    system: AnySystem
    tables: TablesWithRules
    edit_links: dict[str, str]
    # Each part's title, with its rules.
    contents: list[tuple[str, list[Heading]]] = field(default_factory=list)
    # The keys of the constants that the rule being rendered has quoted.
    quoted_constants: list[str] = field(default_factory=list)
    anchored_tables: set[str] = field(default_factory=set)

    def render(self) -> SafeString:
        return self.include(f"chapters/{self.system.key}.html")

    def include(self, template: str, **context: Any) -> SafeString:
        return _engine().get_template(f"rules/{template}").render(Context({"chapter": self, **context}))
