"""The crew that the rules advise. It is never charged: the user enters the crew that is."""

from collections import Counter
from typing import Literal, NamedTuple

from rules.d6.pricing import Costing
from rules.d6.tables import Post
from rules.engine.arithmetic import divide_up
from rules.engine.tables import in_use


class Roster(NamedTuple):
    posts: dict[str, int]
    total: int


def gunners(costing: Costing) -> int:
    weapons = costing.tables.weapons
    return sum(weapon.count * weapons[weapon.type].gunners for weapon in costing.spec.weapons if weapon.type)


def engineers(costing: Costing) -> int:
    return divide_up(costing.dependent, costing.tables.numbers.credits_per_engineer)


def carried_crew(costing: Costing) -> int:
    spec = costing.spec
    return sum(spec.bays.values()) if spec.carried_crew is None else spec.carried_crew


def hangar_crew(costing: Costing) -> int:
    return costing.tables.numbers.hangar_crew_factor * carried_crew(costing)


def stewards(costing: Costing) -> int:
    tables = costing.tables
    by_grade: Counter[str] = Counter()
    for key, count in costing.spec.passengers.items():
        by_grade[tables.grade_of(tables.passengers[key]).key] += count
    served = ((count, tables.passengers[key].per_steward) for key, count in by_grade.items())
    return sum(divide_up(count, per_steward) for count, per_steward in served if per_steward)


def advised_roster(costing: Costing, version: Literal["minimum", "usual"]) -> Roster:
    posts = in_use(costing.tables.posts)
    specialists = gunners(costing) + engineers(costing) + hangar_crew(costing) + stewards(costing)
    passengers = sum(costing.spec.passengers.values())
    total = _head_start(costing, posts, version, specialists, passengers)
    # Some posts count themselves. The tables are validated so that this settles.
    while True:
        filled = {post.key: getattr(post, version) + _for_people(post, total + passengers) for post in posts}
        others = specialists + sum(filled[post.key] for post in posts if post.of != "other crew")
        for post in posts:
            if post.one_per and post.of == "other crew":
                filled[post.key] += others // post.one_per
        grown = specialists + sum(filled.values())
        if grown == total:
            return Roster(filled, total)
        total = grown


def _head_start(costing: Costing, posts: list[Post], version: str, specialists: int, passengers: int) -> int:
    """The roster with no rounding up, which the true one can't be below. It spares a vast ship thousands of rounds."""
    growth = costing.tables.roster_growth
    others = specialists + sum(getattr(post, version) for post in posts if post.of != "other crew")
    # Each post per other crew loses less than one person by rounding down.
    commanders = sum(others // post.one_per - 1 for post in posts if post.one_per and post.of == "other crew")
    return max(0, (others + commanders + growth * passengers) // (1 - growth))


def _for_people(post: Post, aboard: int) -> int:
    return divide_up(aboard, post.one_per) if post.one_per and post.of == "people aboard" else 0


def medics(costing: Costing, roster: Roster) -> int:
    """For the roster's people or those really aboard, whichever is more."""
    aboard = costing.spec.crew.living + sum(costing.spec.passengers.values())
    posts = (post for post in in_use(costing.tables.posts) if post.medical)
    return sum(max(roster.posts[post.key], _for_people(post, aboard)) for post in posts)
