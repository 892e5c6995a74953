"""How a campaign's library grows with its ships: python -m tests.benchmarks.library"""

import random
from statistics import median

from tests.benchmarks.harness import signed_in, start_site, wsgi_caller

ROUNDS, SIZES = 60, (100, 10_000)
TAGS = [f"tag {number}" for number in range(20)]
PAGES = {
    "First page": "",
    "As a table, by price": "?view=table&sort=dearest",
    "By name, last page": "?sort=name&page=9999",
    "Filtered by system and legality": "?system=d6&legality=legal",
    "Filtered by tag": "?tag=tag+1",
    "Searched": "?q=hull+1",
}


def stock(campaign, owners, size):
    from designs.models import Design
    from designs.saving import derive
    from designs.tags import pack_tags
    from rules.shipped import stock_ships
    from rules.store.editions import edition_tables

    dice = random.Random(size)
    kinds = [
        (ruleset.edition_id, one.ship, ruleset.rule_system.evaluate(one.ship, edition_tables(ruleset.edition_id)))
        for ruleset in campaign.rulesets.all()
        for one in stock_ships(ruleset.rule_system).values()
    ]
    designs = []
    for number in range(size):
        edition_id, ship, sheet = dice.choice(kinds)
        ship, owner = ship.model_copy(update={"name": f"Hull {number}"}), dice.choice(owners)
        design = Design(owner=owner, campaign=campaign, edition_id=edition_id, file=ship.as_file())
        design.hidden = owner == campaign.owner and dice.random() < 0.5
        design.packed_tags, design.notes = pack_tags(sorted(dice.sample(TAGS, 2))), "A line of notes. " * 5
        derive(design, ship, sheet)
        designs.append(design)
    Design.objects.bulk_create(designs)


def main():
    start_site()
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from designs.campaigns.services import create_campaign
    from tests.table import Table

    table, urls = Table(), []
    for size in SIZES:
        campaign = create_campaign(name=str(size), owner=table.gm.user).campaign
        for person in (table.player, table.ally):
            campaign.memberships.create(user=person.user, role="player")
        stock(campaign, [table.gm.user, table.player.user, table.ally.user], size)
        urls.append(campaign.get_absolute_url())

    print(f"Medians of {ROUNDS}\n\n| Page | Reader | Queries | 100 ships | 10,000 ships |\n|---|---|---|---|---|")
    for reader, pages in (("GM", list(PAGES)[:1]), ("player", PAGES)):
        client = signed_in(getattr(table, reader.lower()).user)
        call = wsgi_caller(client)
        for title in pages:
            with CaptureQueriesContext(connection) as queries:
                client.get(urls[1] + PAGES[title])
            count = len(queries)
            rounds = [[call(url + PAGES[title]) for url in urls] for _ in range(ROUNDS)]
            small, large = (median(times) * 1000 for times in zip(*rounds, strict=True))
            print(f"| {title} | {reader} | {count} | {small:.0f} ms | {large:.0f} ms, {large / small:.1f} × |")


if __name__ == "__main__":
    main()
