"""Moving a vessel's state onto another revision of its ship."""

from collections.abc import Sequence

from designs.common.row_pairing import pair_rows
from designs.models import AnyVesselState, Vessel
from rules.engine.ship import ListedRow
from rules.play.rows import builder_id, row_keys
from rules.play.scene import VesselState


def _with_builder_ids(rows: Sequence[ListedRow], others: Sequence[ListedRow]) -> list[ListedRow]:
    """Only the id that the builder gave tells which of two identical rows was kept."""
    named = (row.model_copy(update={"id": row.id or builder_id(at)}) for at, row in enumerate(rows))
    return [with_id if with_id in others else row for row, with_id in zip(rows, named, strict=True)]


def carried_over(old: AnyVesselState, refitted: Vessel) -> AnyVesselState:
    """The new ship, with the old one's damage and supplies on the same parts."""
    play = refitted.rule_system.play
    new: AnyVesselState = VesselState(old.id, refitted.calculation(), old.state.model_copy(deep=True))
    keys: dict[str, str] = {}
    for noun, old_rows in play.row_lists(old.ship).items():
        new_rows = play.row_lists(new.ship)[noun]
        old_keys = list(row_keys(noun, old_rows))
        new_keys = list(row_keys(noun, new_rows))
        pairs = pair_rows(_with_builder_ids(old_rows, new_rows), _with_builder_ids(new_rows, old_rows))
        keys |= {old_keys[before]: new_keys[after] for before, after in pairs.items()}
    play.fit_state(new, keys)
    play.adopt_design(new, old.ship)
    return new
