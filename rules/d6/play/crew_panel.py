"""The panel of a D6 play sheet that shows and rolls the crew's dice."""

from collections.abc import Iterator

from rules.d6.play.crew import CrewPool, gunnery_pool, station_pools
from rules.d6.play.current_stats import D6CurrentStats
from rules.d6.play.hit_resolution import roll_pool
from rules.d6.play.state import D6Context, D6Vessel
from rules.engine.reports import fact
from rules.play import action_fields
from rules.play.controls import Control, PlayPanel


def _pools(vessel: D6Vessel, stats: D6CurrentStats) -> dict[str, CrewPool]:
    pools = station_pools(vessel, stats)
    for key, weapon in stats.weapons.items():
        if not weapon.row.gravity_well and (pool := gunnery_pool(vessel, stats, key)):
            pools.append(pool._replace(key=key, label=weapon.name))
    return {pool.key: pool for pool in pools}


def crew_roll(context: D6Context, key: str, difficulty: int | None, rolled: list[int] | None) -> None:
    pool = _pools(context.actor, D6CurrentStats(context.actor))[key]
    total, dice = roll_pool(context, pool.total, rolled)
    # The log names nobody, since it outlasts the hiding of a person or a vessel.
    context.log(f"{pool.label} rolls {pool.total} ({pool.working}): {total}.", dice=dice)
    if difficulty is not None:
        context.log(f"It needed {difficulty}, and {'succeeds' if total >= difficulty else 'fails'}.")


def crew_panels(vessel: D6Vessel, stats: D6CurrentStats) -> Iterator[PlayPanel]:
    if not (pools := _pools(vessel, stats)):
        return
    facts = [fact(pool.label, str(pool.total), f"{pool.station.who}: {pool.working}") for pool in pools.values()]
    fields = [
        action_fields.choice("key", "Roll for", {key: f"{pool.label}: {pool.total}" for key, pool in pools.items()}),
        action_fields.whole_number("difficulty", "Difficulty", 1, 1000, help="Blank to see only the total.").optional(),
        action_fields.real_dice("rolled", "Real dice", "The total, or each die with the Wild Die first."),
    ]
    yield PlayPanel("Crew", "crew", facts, [Control("crew-roll", "Crew roll", crew_roll, fields)])
