"""How long a GM waits for a change of house rules: python -m tests.benchmarks.rule_change"""

from statistics import median

from tests.benchmarks.harness import signed_in, start_site, timed, wsgi_caller
from tests.benchmarks.stocking import stock

ROUNDS = 7
SHIPS = 1000
CHANGES = {
    "d6": ("constants", "sensor_price", {"value": "1500"}),
    "modular": ("constants", "shield_price", {"value": "80"}),
    "exalted": ("frames", "medium", {"points": "3"}),
}


def main():
    start_site()
    from designs.house_rules import services
    from tests.gaming_group import GamingGroup
    from tests.house_edits import HouseRulesEditor

    group = GamingGroup()
    group.gm.client = signed_in(group.gm.user)
    call = wsgi_caller(group.gm.client)
    print(f"Medians of {ROUNDS} previews, and one move\n")
    print(f"| System | Preview over {SHIPS:,} ships | Moving them all |\n|---|---|---|")
    for system, (name, key, cells) in CHANGES.items():
        stock(group.campaign, [group.gm.user, group.player.user], SHIPS, system=system)
        editor = HouseRulesEditor(group, system)
        editor.change(name, key, **cells)
        preview = median(call(f"{editor.url}preview/") for _ in range(ROUNDS))
        editor.apply("leave")
        moving = timed(services.move_ships, group.gm.member, editor.ruleset)
        assert not services.outdated_ships(group.gm.member, editor.ruleset).exists()
        print(f"| {system} | {preview:.2f} s | {moving:.1f} s |")


if __name__ == "__main__":
    main()
