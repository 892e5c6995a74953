"""Moving a vessel's state onto another revision of its ship."""

from collections.abc import Sequence

from designs.common.row_pairing import pair_rows
from designs.models import AnyVesselState, Vessel
from rules.engine.ship import RowWithId
from rules.play.action_context import VesselState
from rules.play.row_keys import default_row_id, rows_by_key


def _with_builder_ids(rows: Sequence[RowWithId], others: Sequence[RowWithId]) -> list[RowWithId]:
    """Only the id that the builder gave tells which of two identical rows was kept."""
    named = (row.model_copy(update={"id": row.id or default_row_id(index)}) for index, row in enumerate(rows))
    return [with_id if with_id in others else row for row, with_id in zip(rows, named, strict=True)]


def state_after_refit(old: AnyVesselState, refitted: Vessel) -> AnyVesselState:
    """The new ship, with the old one's damage and supplies on the same parts."""
    play = refitted.rule_system.play
    new: AnyVesselState = VesselState(old.id, refitted.calculation(), old.state.model_copy(deep=True))
    keys: dict[str, str] = {}
    for noun, old_rows in play.row_lists(old.ship).items():
        new_rows = play.row_lists(new.ship)[noun]
        old_keys = list(rows_by_key(noun, old_rows))
        new_keys = list(rows_by_key(noun, new_rows))
        pairs = pair_rows(_with_builder_ids(old_rows, new_rows), _with_builder_ids(new_rows, old_rows))
        keys |= {old_keys[before]: new_keys[after] for before, after in pairs.items()}
    play.fit_state_to_ship(new, keys)
    play.apply_refit(new, old.ship)
    return new
