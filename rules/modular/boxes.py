"""What a player ticks off on a modular record sheet."""

from collections.abc import Iterator

from rules.engine.reports import Boxes, tick_boxes
from rules.modular import performance
from rules.modular.pricing import ModularCalculation, facing


def boxes(calculation: ModularCalculation) -> Iterator[Boxes]:
    spec, hull = calculation.spec, performance.hull_hp(calculation)
    yield tick_boxes(f"Hull {hull:,} HP", hull, 40)
    for at, hp in enumerate(spec.shields):
        yield tick_boxes(f"{facing(at, len(spec.shields))} shield {hp:,} HP", hp, 20)
    yield tick_boxes("Turns to jump", performance.jump_turns(calculation) or 0)
    yield tick_boxes("Bombs", performance.bay_load(calculation, spec.bomb_slots), 60)
    yield tick_boxes("Mines", performance.bay_load(calculation, spec.mine_slots), 60)
