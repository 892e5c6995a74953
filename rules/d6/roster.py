"""The crew that the rules advise. It is never charged: the user enters the crew that is."""

from collections import Counter
from typing import Literal, NamedTuple

from rules.d6.pricing import D6Calculation
from rules.d6.tables import CrewPost
from rules.engine.arithmetic import divide_up
from rules.engine.tables import in_use


class Roster(NamedTuple):
    posts: dict[str, int]
    total: int


def gunners(calculation: D6Calculation) -> int:
    weapons = calculation.tables.weapons
    return sum(weapon.count * weapons[weapon.type].gunners for weapon in calculation.spec.weapons if weapon.type)


def engineers(calculation: D6Calculation) -> int:
    return divide_up(calculation.dependent, calculation.tables.numbers.credits_per_engineer)


def carried_crew(calculation: D6Calculation) -> int:
    spec = calculation.spec
    return sum(spec.bays.values()) if spec.carried_crew is None else spec.carried_crew


def hangar_crew(calculation: D6Calculation) -> int:
    return calculation.tables.numbers.hangar_crew_factor * carried_crew(calculation)


def stewards(calculation: D6Calculation) -> int:
    tables = calculation.tables
    by_grade: Counter[str] = Counter()
    for key, count in calculation.spec.passengers.items():
        by_grade[tables.grade_of(tables.passengers[key]).key] += count
    served = ((count, tables.passengers[key].per_steward) for key, count in by_grade.items())
    return sum(divide_up(count, per_steward) for count, per_steward in served if per_steward)


def advised_roster(calculation: D6Calculation, version: Literal["minimum", "usual"]) -> Roster:
    posts = in_use(calculation.tables.posts)
    specialists = gunners(calculation) + engineers(calculation) + hangar_crew(calculation) + stewards(calculation)
    passengers = sum(calculation.spec.passengers.values())
    total = _lower_bound(calculation, posts, version, specialists, passengers)
    # Some posts count themselves. The tables are validated so that this settles.
    while True:
        filled = {
            post.key: getattr(post, version) + _staff_for_people_aboard(post, total + passengers) for post in posts
        }
        others = specialists + sum(filled[post.key] for post in posts if post.of != "other crew")
        for post in posts:
            if post.one_per and post.of == "other crew":
                filled[post.key] += others // post.one_per
        grown = specialists + sum(filled.values())
        if grown == total:
            return Roster(filled, total)
        total = grown


def _lower_bound(
    calculation: D6Calculation, posts: list[CrewPost], version: str, specialists: int, passengers: int
) -> int:
    """The roster's size with no rounding up. Starting from it saves a huge ship thousands of iterations."""
    growth = calculation.tables.roster_growth
    others = specialists + sum(getattr(post, version) for post in posts if post.of != "other crew")
    # Each post per other crew loses less than one person by rounding down.
    commanders = sum(others // post.one_per - 1 for post in posts if post.one_per and post.of == "other crew")
    return max(0, (others + commanders + growth * passengers) // (1 - growth))


def _staff_for_people_aboard(post: CrewPost, aboard: int) -> int:
    return divide_up(aboard, post.one_per) if post.one_per and post.of == "people aboard" else 0


def medics(calculation: D6Calculation, roster: Roster) -> int:
    """For the roster's people or those really aboard, whichever is more."""
    aboard = calculation.spec.crew.living + sum(calculation.spec.passengers.values())
    posts = (post for post in in_use(calculation.tables.posts) if post.medical)
    return sum(max(roster.posts[post.key], _staff_for_people_aboard(post, aboard)) for post in posts)
