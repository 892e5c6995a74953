"""What a player ticks off on a modular record sheet."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rules.engine.reports import CheckboxRow, checkbox_row
from rules.modular import performance
from rules.modular.play.current_stats import ModularCurrentStats
from rules.modular.play.state import ModularVessel
from rules.modular.pricing import ModularCalculation, shield_facing


def checkbox_rows(calculation: ModularCalculation, lost: Mapping[str, int] | None = None) -> Iterator[CheckboxRow]:
    used = Counter(lost)
    spec = calculation.spec
    hull = performance.hull_hp(calculation)
    yield checkbox_row(f"Hull {hull:,} HP", hull, 40, used=used["hull"])
    for index, hp in enumerate(spec.shields):
        label = f"{shield_facing(index, len(spec.shields))} shield {hp:,} HP"
        yield checkbox_row(label, hp, 20, used=used[f"shield-{index}"])
    yield checkbox_row("Turns to jump", performance.jump_turns(calculation) or 0)
    yield checkbox_row("Bombs", performance.bay_load(calculation, spec.bomb_slots), 60, used=used["bombs"])
    yield checkbox_row("Mines", performance.bay_load(calculation, spec.mine_slots), 60, used=used["mines"])


def vessel_checkbox_rows(vessel: ModularVessel) -> Iterator[CheckboxRow]:
    current = ModularCurrentStats(vessel)
    lost = {"bombs": vessel.state.bombs_used, "mines": vessel.state.mines_used}
    lost["hull"] = max(0, performance.hull_hp(vessel.ship) - current.hull)
    for index, (full, left) in enumerate(zip(vessel.ship.spec.shields, current.shields, strict=True)):
        lost[f"shield-{index}"] = max(0, full - left)
    return checkbox_rows(vessel.ship, lost)
