"""What a player ticks off on a modular record sheet."""

from collections.abc import Iterator

from rules.engine.reports import Boxes, tally
from rules.modular import performance
from rules.modular.pricing import Fit, facing


def boxes(fit: Fit) -> Iterator[Boxes]:
    spec, hull = fit.spec, performance.hull_hp(fit)
    yield tally(f"Hull {hull:,} HP", hull, 40)
    for at, hp in enumerate(spec.shields):
        yield tally(f"{facing(at, len(spec.shields))} shield {hp:,} HP", hp, 20)
    yield tally("Turns to jump", performance.jump_turns(fit) or 0)
    yield tally("Bombs", performance.bay_load(fit, spec.bomb_slots), 60)
    yield tally("Mines", performance.bay_load(fit, spec.mine_slots), 60)
