"""How hours of work become days, with overtime, Stamina rolls and collapses."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import count
from math import ceil
from typing import NamedTuple

from rules.d6.project.basis import ProjectBasis
from rules.d6.project.teams import StoredValue, Team, Worker
from rules.dice import Dice
from rules.engine.arithmetic import divide_up
from rules.engine.odds import chance_of_at_least
from rules.engine.rolling import NotAllowed, Roll, RollDie, dice_count, roll_dice, typed_roll

# Overtime is played day by day for each person, so its size is bounded.
MAX_STAMINA_DICE = 60_000
MAX_ON_OVERTIME = 1_000
MAX_LOGGED_ROLLS = 200
_DAYS_FORECAST = 200
_NEGLIGIBLE = 1e-6


class StaminaRoll(StoredValue):
    day: int
    who: str
    roll: Roll
    difficulty: int
    # Above 0 for a collapse.
    days_off: int = 0


class WorkTime(NamedTuple):
    hours: int
    days: int
    overtime: int
    # The first of the Stamina rolls, and what they all came to.
    rolls: tuple[StaminaRoll, ...] = ()
    roll_count: int = 0
    collapses: int = 0
    days_off: int = 0


def daily_overtime(brief: ProjectBasis, team: Team) -> int:
    return max(0, team.hours_a_day - brief.numbers.workday_hours)


def check_hours(brief: ProjectBasis, team: Team, hours: int) -> None:
    if team.hours_a_day > (longest := brief.numbers.longest_workday):
        raise NotAllowed(f"Nobody works more than {longest} hours a day.")
    dice = divide_up(hours, team.hours_a_day) * max(2, *(dice_count(worker.stamina) for worker in team.workers))
    if daily_overtime(brief, team) and (team.size > MAX_ON_OVERTIME or dice > MAX_STAMINA_DICE):
        raise NotAllowed(
            f"Overtime is rolled for at most {MAX_ON_OVERTIME:,} people and {MAX_STAMINA_DICE:,} Stamina dice. "
            f"Work {brief.numbers.workday_hours} hours a day on a job this large."
        )


def planned_work_time(brief: ProjectBasis, team: Team, hours: int) -> WorkTime:
    """If nobody collapses. On the last day, ordinary hours are worked first."""
    full_days, last_day = divmod(hours, team.size * team.hours_a_day)
    late_on_last = max(0, last_day - team.size * brief.numbers.workday_hours)
    return WorkTime(
        hours, full_days + bool(last_day), full_days * team.size * daily_overtime(brief, team) + late_on_last
    )


def chance_of_no_collapse(brief: ProjectBasis, team: Team, worker: Worker, days: int) -> Fraction:
    """Through a job of this many days, with no collapse."""
    chance = Fraction(1)
    for day in range(days - 1):
        chance *= chance_of_at_least(worker.stamina, daily_overtime(brief, team) + day, brief.set_ruling or "count")
        if chance < _NEGLIGIBLE:
            break
    return chance


def _daily_attendance(brief: ProjectBasis, team: Team, worker: Worker) -> Iterator[float]:
    """The chance that they are at work, day after day."""
    extra = daily_overtime(brief, team)
    ruling = brief.set_ruling or "count"
    lasts = cache(lambda running: float(chance_of_at_least(worker.stamina, extra + running, ruling)))
    # By long days worked in a row, and by the day on which they come back.
    working = {0: 1.0}
    returning = defaultdict[int, float](float)
    for day in count():
        yield sum(working.values())
        for running, chance in working.items():
            returning[day + divide_up(extra * (running + 1), brief.numbers.workday_hours)] += chance * (
                1 - lasts(running)
            )
        working = {running + 1: chance * lasts(running) for running, chance in working.items() if chance > _NEGLIGIBLE}
        working[0] = returning.pop(day, 0.0)


def likely_days(brief: ProjectBasis, team: Team, hours: int) -> int:
    """With collapses: the days in which the expected work reaches `hours`."""
    alike: Counter[Dice] = Counter()
    for worker in team.workers:
        alike[worker.stamina] += worker.count
    crews = [
        (size, _daily_attendance(brief, team, Worker(name="", skill=dice, stamina=dice)))
        for dice, size in alike.items()
    ]
    done = 0.0
    for day in range(1, _DAYS_FORECAST + 1):
        if (done := done + team.hours_a_day * sum(size * next(present) for size, present in crews)) >= hours:
            return day
    return ceil(_DAYS_FORECAST * hours / done)


@dataclass
class _Person:
    name: str
    worker: Worker
    typed: list[Roll]
    days_running: int = 0
    back_on: int = 1


def typed_stamina_rolls(team: Team, totals: Mapping[int, list[int]]) -> dict[int, list[Roll]]:
    """`totals` are by the worker's place in the team."""
    rolls = {}
    for place, worker in enumerate(team.workers):
        try:
            rolls[place] = [typed_roll(worker.stamina, [total]) for total in totals.get(place, ())]
        except NotAllowed as fault:
            raise NotAllowed(f"{worker.name}'s Stamina: {fault}") from None
    return rolls


def roll_work_time(
    brief: ProjectBasis, team: Team, hours: int, die: RollDie, totals: Mapping[int, list[int]]
) -> WorkTime:
    """Everyone rolls after each long day but the job's last. Typed totals are used up first, in order."""
    if not (extra := daily_overtime(brief, team)):
        return planned_work_time(brief, team, hours)
    typed = typed_stamina_rolls(team, totals)
    workday = brief.numbers.workday_hours
    people = [
        _Person(worker.name if worker.count == 1 else f"{worker.name} {number + 1}", worker, typed[place])
        for place, worker in enumerate(team.workers)
        for number in range(worker.count)
    ]
    left = hours
    day = 0
    overtime = 0
    rolls: list[StaminaRoll] = []
    rests = []
    while left:
        day += 1
        present = [person for person in people if person.back_on <= day]
        done = min(left, len(present) * team.hours_a_day)
        left = left - done
        overtime = overtime + max(0, done - len(present) * workday)
        for person in present if left else ():
            roll = person.typed.pop(0) if person.typed else roll_dice(person.worker.stamina, die)
            roll = roll.ruled(brief.set_ruling or "count")
            difficulty = extra + person.days_running
            days_off = 0
            person.days_running += 1
            if roll.is_complication or roll.total < difficulty:
                days_off = divide_up(extra * person.days_running, workday)
                person.days_running = 0
                person.back_on = day + days_off + 1
            rests.append(days_off)
            if len(rolls) < MAX_LOGGED_ROLLS:
                rolls.append(StaminaRoll(day=day, who=person.name, roll=roll, difficulty=difficulty, days_off=days_off))
    return WorkTime(hours, day, overtime, tuple(rolls), len(rests), sum(map(bool, rests)), sum(rests))
