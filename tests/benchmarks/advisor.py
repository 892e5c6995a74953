"""The CPU time that advice takes: python -m tests.benchmarks.advisor"""

import json
from statistics import median

from rules.advisor.api_requests import answer_fixes, answer_optimize
from rules.advisor.goals import advisor_config
from rules.advisor.proposals import propose
from rules.reader import read_ship
from rules.shipped import blank_ship, shipped_tables
from rules.systems import SYSTEMS
from tests.benchmarks.harness import cpu_time
from tests.rules.advisor.large_ships import with_full_weapon_list, with_many_errors
from tests.support import EXAMPLES

BUDGETS = {"d6": (150_000, 30_000_000), "modular": (80_000, 3_000_000), "exalted": (None,)}


def answering(answer, request):
    return cpu_time(answer, json.dumps(request).encode(), shipped_tables)


def roles(system):
    for budget in BUDGETS[system.key]:
        ship = read_ship(blank_ship(system, shipped_tables(system)).as_file() | {"budget": budget})
        for role in advisor_config(system).roles.values():
            priorities = dict.fromkeys(advisor_config(system).goals, 0) | role.priorities
            kind = next(iter(system.moves.options(ship, shipped_tables(system))))
            chosen = kind.move_to(ship, role.kind) if role.kind else None
            yield cpu_time(propose, system, shipped_tables(system), ship, priorities, chosen)


def every_goal(system):
    goals = advisor_config(system).goals.values()
    return {goal.metric: 1 for goal in goals if goal.metric and not goal.less_is_better}


def large_ships():
    for errors in (22, 200):
        yield f"Fixes, {errors} errors", answering(answer_fixes, with_many_errors(errors))
    for key, system in SYSTEMS.items():
        ship = with_full_weapon_list(key)
        yield f"Fixes, {key}, 200 weapons far over budget", answering(answer_fixes, ship | {"budget": 10})
        request = {"ship": ship | {"budget": 10**9}, "goals": every_goal(system)}
        yield f"Optimiser, {key}, 200 weapons", answering(answer_optimize, request)


def main():
    print("| System | Fixes | Optimize, every key free | Build it for me |\n|---|---|---|---|")
    for key, system in SYSTEMS.items():
        shipped_tables(system)
        examples = [each for name, each in EXAMPLES.items() if name.startswith(key)]
        broken = [each["ship"] for each in examples if each["expected"]["errors"]]
        capped = [
            each["ship"] | {"budget": each["expected"]["total"]} for each in examples if each["ship"] not in broken
        ]
        goals = every_goal(system)
        columns = (
            [answering(answer_fixes, ship) for ship in broken],
            [answering(answer_optimize, {"ship": ship, "goals": goals}) for ship in capped],
            list(roles(system)),
        )
        print(f"| {key} |", " | ".join(f"{median(times):.2f} s, at most {max(times):.2f} s" for times in columns), "|")
    for label, seconds in large_ships():
        print(f"{label}: {seconds:.2f} s")


if __name__ == "__main__":
    main()
