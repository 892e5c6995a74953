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
    # The first MAX_LOGGED_ROLLS Stamina rolls. The three counts below cover all of them.
    rolls: tuple[StaminaRoll, ...] = ()
    roll_count: int = 0
    collapses: int = 0
    days_off: int = 0


def daily_overtime(basis: ProjectBasis, team: Team) -> int:
    return max(0, team.hours_a_day - basis.numbers.workday_hours)


def check_hours(basis: ProjectBasis, team: Team, hours: int) -> None:
    if team.hours_a_day > basis.numbers.longest_workday:
        raise NotAllowed(f"Nobody works more than {basis.numbers.longest_workday} hours a day.")
    stamina_rolls = divide_up(hours, team.hours_a_day)
    dice_per_roll = max(2, *(dice_count(worker.stamina) for worker in team.workers))
    is_too_large = team.size > MAX_ON_OVERTIME or stamina_rolls * dice_per_roll > MAX_STAMINA_DICE
    if daily_overtime(basis, team) and is_too_large:
        raise NotAllowed(
            f"Overtime is rolled for at most {MAX_ON_OVERTIME:,} people and {MAX_STAMINA_DICE:,} Stamina dice. "
            f"Work {basis.numbers.workday_hours} hours a day on a job this large."
        )


def planned_work_time(basis: ProjectBasis, team: Team, hours: int) -> WorkTime:
    """Assumes that nobody collapses. On the last day, ordinary hours are worked first."""
    full_days, last_day_hours = divmod(hours, team.size * team.hours_a_day)
    full_days_overtime = full_days * team.size * daily_overtime(basis, team)
    last_day_overtime = max(0, last_day_hours - team.size * basis.numbers.workday_hours)
    return WorkTime(hours, days=full_days + bool(last_day_hours), overtime=full_days_overtime + last_day_overtime)


def chance_of_no_collapse(basis: ProjectBasis, team: Team, worker: Worker, days: int) -> Fraction:
    """The chance that the worker gets through a job of this many days."""
    chance = Fraction(1)
    for day in range(days - 1):
        chance *= chance_of_at_least(worker.stamina, daily_overtime(basis, team) + day, basis.fixed_ruling or "count")
        if chance < _NEGLIGIBLE:
            break
    return chance


def _days_off(basis: ProjectBasis, team: Team, days_in_a_row: int) -> int:
    """Someone who collapses rests for as long as the overtime that they worked."""
    return divide_up(daily_overtime(basis, team) * days_in_a_row, basis.numbers.workday_hours)


def _daily_attendance(basis: ProjectBasis, team: Team, stamina: Dice) -> Iterator[float]:
    """For each day in turn, the chance that someone with this Stamina is at work."""

    @cache
    def chance_to_pass(streak: int) -> float:
        difficulty = daily_overtime(basis, team) + streak
        return float(chance_of_at_least(stamina, difficulty, basis.fixed_ruling or "count"))

    # The chance of being at work, keyed by the long days already worked in a row.
    working = {0: 1.0}
    # The chance of being off, keyed by the last day off.
    resting = defaultdict[int, float](float)
    for day in count():
        yield sum(working.values())
        for streak, chance in working.items():
            last_day_off = day + _days_off(basis, team, streak + 1)
            resting[last_day_off] += chance * (1 - chance_to_pass(streak))
        working = {
            streak + 1: chance * chance_to_pass(streak) for streak, chance in working.items() if chance > _NEGLIGIBLE
        }
        working[0] = resting.pop(day, 0.0)


def likely_days(basis: ProjectBasis, team: Team, hours: int) -> int:
    """The days until the expected work reaches `hours`, allowing for collapses."""
    people_by_stamina: Counter[Dice] = Counter()
    for worker in team.workers:
        people_by_stamina[worker.stamina] += worker.count
    groups = [(size, _daily_attendance(basis, team, stamina)) for stamina, size in people_by_stamina.items()]
    hours_done = 0.0
    for day in range(1, _DAYS_FORECAST + 1):
        people_at_work = sum(size * next(attendance) for size, attendance in groups)
        hours_done += team.hours_a_day * people_at_work
        if hours_done >= hours:
            return day
    return ceil(_DAYS_FORECAST * hours / hours_done)


@dataclass
class _Person:
    name: str
    worker: Worker
    typed: list[Roll]
    days_in_a_row: int = 0
    back_on: int = 1


def typed_stamina_rolls(team: Team, totals: Mapping[int, list[int]]) -> dict[int, list[Roll]]:
    """`totals` are keyed by the worker's index in the team."""
    rolls = {}
    for index, worker in enumerate(team.workers):
        try:
            rolls[index] = [typed_roll(worker.stamina, [total]) for total in totals.get(index, ())]
        except NotAllowed as error:
            raise NotAllowed(f"{worker.name}'s Stamina: {error}") from None
    return rolls


def _people(team: Team, totals: Mapping[int, list[int]]) -> list[_Person]:
    typed = typed_stamina_rolls(team, totals)
    return [
        _Person(worker.name if worker.count == 1 else f"{worker.name} {number + 1}", worker, typed[index])
        for index, worker in enumerate(team.workers)
        for number in range(worker.count)
    ]


def _roll_stamina(basis: ProjectBasis, team: Team, person: _Person, day: int, die: RollDie) -> StaminaRoll:
    """Also updates the person's run of long days, and the day on which they are back."""
    roll = person.typed.pop(0) if person.typed else roll_dice(person.worker.stamina, die)
    roll = roll.ruled(basis.fixed_ruling or "count")
    difficulty = daily_overtime(basis, team) + person.days_in_a_row
    person.days_in_a_row += 1
    days_off = 0
    if roll.is_complication or roll.total < difficulty:
        days_off = _days_off(basis, team, person.days_in_a_row)
        person.days_in_a_row = 0
        person.back_on = day + days_off + 1
    return StaminaRoll(day=day, who=person.name, roll=roll, difficulty=difficulty, days_off=days_off)


def roll_work_time(
    basis: ProjectBasis, team: Team, hours: int, die: RollDie, totals: Mapping[int, list[int]]
) -> WorkTime:
    """Everyone rolls Stamina after each long day except the job's last. Typed totals are used first, in order."""
    if not daily_overtime(basis, team):
        return planned_work_time(basis, team, hours)
    people = _people(team, totals)
    hours_left = hours
    day = 0
    overtime = 0
    logged_rolls: list[StaminaRoll] = []
    days_off_by_roll = []
    while hours_left:
        day += 1
        present = [person for person in people if person.back_on <= day]
        hours_today = min(hours_left, len(present) * team.hours_a_day)
        hours_left -= hours_today
        overtime += max(0, hours_today - len(present) * basis.numbers.workday_hours)
        if not hours_left:
            break
        for person in present:
            roll = _roll_stamina(basis, team, person, day, die)
            days_off_by_roll.append(roll.days_off)
            if len(logged_rolls) < MAX_LOGGED_ROLLS:
                logged_rolls.append(roll)
    return WorkTime(
        hours=hours,
        days=day,
        overtime=overtime,
        rolls=tuple(logged_rolls),
        roll_count=len(days_off_by_roll),
        collapses=sum(map(bool, days_off_by_roll)),
        days_off=sum(days_off_by_roll),
    )
