"""What an Exalted play sheet shows of its sensor array."""

from rules.engine.display import counted
from rules.engine.reports import Fact, fact
from rules.exalted.play.current_stats import ExaltedCurrentStats
from rules.exalted.play.power import format_motes


def sensor_fact(stats: ExaltedCurrentStats) -> Fact:
    if "sensors" not in stats.parts:
        return fact("Sensors", "None fitted")
    if reason := stats.why_not_working("sensors"):
        return fact("Sensors", "Can't scan", reason)
    numbers = stats.numbers
    cost = format_motes(stats.cost("sensors", stats.built.tables.systems["sensors"]))
    reads = (
        f"{counted(numbers.sensor_weapons, 'success', 'successes')} for weapons, "
        f"{numbers.sensor_systems} for systems, {numbers.sensor_status} for motes and damage"
    )
    return fact("Sensors", f"{cost} a scan", reads)
