"""Reads and checks the effects and limits of tables that may not be valid as a whole, such as a draft's."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, cast

from pydantic import ValidationError

from rules.engine.custom_rules.checks import RuleChecker
from rules.engine.custom_rules.rows import Effect, Limit
from rules.engine.custom_rules.sentences import rule_sentence
from rules.engine.custom_rules.tables import TablesWithRules
from rules.engine.system import AnySystem
from rules.engine.tables import CellError, Row
from rules.house.changes import TableError, TablesContent

RULE_TABLES: dict[str, type[Effect | Limit]] = {"effects": Effect, "limits": Limit}


class StoredRules:
    def __init__(self, system: AnySystem, content: TablesContent) -> None:
        self.system = system
        self.content = content

    @cached_property
    def tables(self) -> TablesWithRules:
        """Only the parts, unvalidated: enough to look up their names."""
        parts: dict[str, Any] = {
            table: {key: row_type.model_construct(**row) for key, row in self.content[table].items()}
            for table, row_type in self.system.tables_type.row_types().items()
            if row_type.is_part
        }
        return cast(TablesWithRules, self.system.tables_type.model_construct(**parts))

    def check(self, *rows: Row) -> None:
        """Raises CellError."""
        checker = RuleChecker(self.tables.parts, self.tables.stat_types)
        checker.check_effects(row for row in rows if isinstance(row, Effect))
        checker.check_limits(row for row in rows if isinstance(row, Limit))

    def errors(self) -> Iterator[TableError]:
        """Each row's own error, and then any that the other rows make together."""
        valid = []
        for table, row_type in RULE_TABLES.items():
            for stored in self.content[table].values():
                with suppress(ValidationError):
                    row = row_type.model_validate(stored)
                    if error := self._error_in(row):
                        yield error
                    else:
                        valid.append(row)
        if error := self._error_in(*valid):
            yield error

    def _error_in(self, *rows: Row) -> TableError | None:
        try:
            self.check(*rows)
        except CellError as error:
            table, key = error.place
            return TableError(table, key, error.column, str(error))
        return None

    def sentence(self, table: str, stored: dict[str, Any]) -> str:
        """An effect or a limit in words, with no full stop."""
        row_type = RULE_TABLES[table]
        try:
            row = row_type.model_validate(stored)
            self.check(row)
        except ValueError:
            return f"{row_type.title} that needs correcting"
        return rule_sentence(row, self.tables).removesuffix(".")

    def label(self, table: str, stored: dict[str, Any]) -> str:
        """What to call a row of any table in a list. An effect or a limit may have no name, so it is read out."""
        name: str = stored["name"]
        if table not in RULE_TABLES:
            return name
        sentence = self.sentence(table, stored)
        return f"{sentence} (“{name}”)" if name else sentence
