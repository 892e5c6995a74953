"""Which field of one revision's sheet is which field of another's."""

from designs.common.row_pairing import pair_rows
from designs.history.priced_ship import PricedShip


class FieldPairing:
    """Sheets name a row by its index, which an edit to another row can move."""

    def __init__(self, old: PricedShip, new: PricedShip) -> None:
        self.rows = {name: pair_rows(old.value(name), new.value(name)) for name in new.form_layout.row_lists}
        self._old = old
        self._new = new

    def old_path(self, field: str) -> str:
        """A field of the old sheet, by the name that `new_path` gives the same thing."""
        name, *steps = field.split(".")
        if name in self.rows and steps and steps[0].isdigit():
            steps[0] = str(self.rows[name].get(int(steps[0]), f"removed-{steps[0]}"))
            return ".".join((name, *steps))
        return self._by_key(field, self._old)

    def new_path(self, field: str) -> str:
        return field if field.partition(".")[0] in self.rows else self._by_key(field, self._new)

    @staticmethod
    def _by_key(field: str, side: PricedShip) -> str:
        name, _, index = field.partition(".")
        keys = side.value(name)
        return f"{name}.{keys[int(index)]}" if index.isdigit() and isinstance(keys, list) else field
