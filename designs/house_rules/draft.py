"""A campaign's house rules for one system, as applied or as its GMs are preparing them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from designs.access.campaign_locks import lock_campaign_shared
from designs.models import Ruleset
from rules.engine.system import AnySystem
from rules.engine.tables import Tables
from rules.house.changes import (
    InvalidTables,
    RowChange,
    TableError,
    TablesContent,
    changed_content,
    content_of,
    keep_added_rows,
    read_changes,
    store_changes,
    validate_tables,
)
from rules.house.differences import RowDifference, differences
from rules.store.editions import edition_tables


@dataclass(frozen=True)
class HouseRules:
    system: AnySystem
    base_id: str
    changes: list[RowChange]

    @classmethod
    def applied(cls, ruleset: Ruleset) -> Self:
        return cls(ruleset.rule_system, ruleset.base_id, read_changes(ruleset.changes))

    @classmethod
    def drafted(cls, ruleset: Ruleset) -> Self:
        """For GMs alone."""
        return cls.applied(ruleset) if ruleset.draft is None else cls.stored(ruleset, ruleset.draft)

    @classmethod
    def stored(cls, ruleset: Ruleset, held: dict[str, Any]) -> Self:
        return cls(ruleset.rule_system, held["base"], read_changes(held["changes"]))

    @property
    def core(self) -> Tables:
        return edition_tables(self.base_id)

    @cached_property
    def content(self) -> TablesContent:
        return changed_content(self.core, self.changes)

    @cached_property
    def tables(self) -> Tables:
        """Raises Clashes. Applied rules never do."""
        return validate_tables(self.system, self.content)

    @property
    def clashes(self) -> tuple[TableError, ...]:
        try:
            _ = self.tables
        except InvalidTables as invalid:
            return invalid.clashes
        return ()

    def against(self, edition_id: str) -> list[RowDifference]:
        return differences(self.system, content_of(edition_tables(edition_id)), self.content)

    @property
    def listed(self) -> list[RowDifference]:
        """Core beside house."""
        return self.against(self.base_id)


def lock_ruleset(ruleset: Ruleset) -> Ruleset:
    lock_campaign_shared(ruleset.campaign_id)
    ruleset.refresh_from_db(from_queryset=Ruleset.objects.select_for_update())
    return ruleset


def save_draft(ruleset: Ruleset, rules: HouseRules) -> None:
    """To a locked ruleset. Every change raises its version, which is how a stale preview is known."""
    applied = HouseRules.applied(ruleset)
    changes = keep_added_rows(rules.changes, applied.changes)
    is_applied = rules.base_id == applied.base_id and _by_place(changes) == _by_place(applied.changes)
    draft = None if is_applied else {"base": rules.base_id, "changes": store_changes(changes)}
    if draft != ruleset.draft:
        ruleset.draft = draft
        ruleset.version += 1
        ruleset.save(update_fields=["draft", "version"])


def _by_place(changes: list[RowChange]) -> dict[tuple[str, str], RowChange]:
    return {change.place: change for change in changes}
