"""How long advice takes: python -m tests.benchmarks.advisor"""

import json
from statistics import median

from rules.advisor.api_requests import answer_fixes, answer_optimize
from rules.advisor.goals import advisor_config
from rules.advisor.proposals import propose
from rules.reader import read_ship
from rules.shipped import blank_ship, shipped_tables
from rules.systems import SYSTEMS
from tests.benchmarks.harness import timed
from tests.support import EXAMPLES

BUDGETS = {"d6": (150_000, 30_000_000), "modular": (80_000, 3_000_000), "exalted": (None,)}


def answering(answer, request):
    return timed(answer, json.dumps(request).encode(), shipped_tables)


def roles(system):
    for budget in BUDGETS[system.key]:
        ship = read_ship(blank_ship(system, shipped_tables(system)).as_file() | {"budget": budget})
        for role in advisor_config(system).roles.values():
            priorities = dict.fromkeys(advisor_config(system).goals, 0) | role.priorities
            kind = next(iter(system.moves.options(ship, shipped_tables(system))))
            chosen = kind.move_to(ship, role.kind) if role.kind else None
            yield timed(propose, system, shipped_tables(system), ship, priorities, chosen)


def main():
    print("| System | Fixes | Optimize, every key free | Build it for me |\n|---|---|---|---|")
    for key, system in SYSTEMS.items():
        shipped_tables(system)
        examples = [each for name, each in EXAMPLES.items() if name.startswith(key)]
        broken = [each["ship"] for each in examples if each["expected"]["errors"]]
        capped = [
            each["ship"] | {"budget": each["expected"]["total"]} for each in examples if each["ship"] not in broken
        ]
        goals = {
            goal.metric: 1 for goal in advisor_config(system).goals.values() if goal.metric and not goal.less_is_better
        }
        columns = (
            [answering(answer_fixes, ship) for ship in broken],
            [answering(answer_optimize, {"ship": ship, "goals": goals}) for ship in capped],
            list(roles(system)),
        )
        print(f"| {key} |", " | ".join(f"{median(times):.2f} s, at most {max(times):.2f} s" for times in columns), "|")


if __name__ == "__main__":
    main()
