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
        """The draft, or the applied rules if there is none. Only GMs may see it."""
        return cls.applied(ruleset) if ruleset.draft is None else cls.stored(ruleset, ruleset.draft)

    @classmethod
    def stored(cls, ruleset: Ruleset, data: dict[str, Any]) -> Self:
        return cls(ruleset.rule_system, data["base"], read_changes(data["changes"]))

    @property
    def core(self) -> Tables:
        return edition_tables(self.base_id)

    @cached_property
    def content(self) -> TablesContent:
        return changed_content(self.core, self.changes)

    @cached_property
    def tables(self) -> Tables:
        """Raises InvalidTables. Applied rules never do."""
        return validate_tables(self.system, self.content)

    @property
    def errors(self) -> tuple[TableError, ...]:
        try:
            _ = self.tables
        except InvalidTables as invalid:
            return invalid.errors
        return ()

    def differences_from(self, edition_id: str) -> list[RowDifference]:
        return differences(self.system, content_of(edition_tables(edition_id)), self.content)

    @property
    def differences_from_core(self) -> list[RowDifference]:
        return self.differences_from(self.base_id)


def lock_ruleset(ruleset: Ruleset) -> Ruleset:
    lock_campaign_shared(ruleset.campaign_id)
    ruleset.refresh_from_db(from_queryset=Ruleset.objects.select_for_update())
    return ruleset


def save_draft(ruleset: Ruleset, rules: HouseRules) -> None:
    """Lock the ruleset first. Every change raises its version, so that a stale preview can be detected."""
    applied = HouseRules.applied(ruleset)
    changes = keep_added_rows(rules.changes, applied.changes)
    is_applied = rules.base_id == applied.base_id and _by_row(changes) == _by_row(applied.changes)
    draft = None if is_applied else {"base": rules.base_id, "changes": store_changes(changes)}
    if draft != ruleset.draft:
        ruleset.draft = draft
        ruleset.version += 1
        ruleset.save(update_fields=["draft", "version"])


def _by_row(changes: list[RowChange]) -> dict[tuple[str, str], RowChange]:
    return {change.row_id: change for change in changes}
