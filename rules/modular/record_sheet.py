"""What a player ticks off on a modular record sheet."""

from collections.abc import Iterator

from rules.engine.reports import CheckboxRow, checkbox_row
from rules.modular import performance
from rules.modular.pricing import ModularCalculation, shield_facing


def checkbox_rows(calculation: ModularCalculation) -> Iterator[CheckboxRow]:
    spec = calculation.spec
    hull = performance.hull_hp(calculation)
    yield checkbox_row(f"Hull {hull:,} HP", hull, 40)
    for index, hp in enumerate(spec.shields):
        yield checkbox_row(f"{shield_facing(index, len(spec.shields))} shield {hp:,} HP", hp, 20)
    yield checkbox_row("Turns to jump", performance.jump_turns(calculation) or 0)
    yield checkbox_row("Bombs", performance.bay_load(calculation, spec.bomb_slots), 60)
    yield checkbox_row("Mines", performance.bay_load(calculation, spec.mine_slots), 60)
