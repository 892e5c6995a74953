"""How a campaign's library grows with its ships: python -m tests.benchmarks.library"""

from statistics import median

from tests.benchmarks.harness import signed_in, start_site, wsgi_caller
from tests.benchmarks.stocking import stock

ROUNDS = 60
SIZES = (100, 10_000)
PAGES = {
    "First page": "",
    "As a table, by price": "?view=table&sort=dearest",
    "By name, last page": "?sort=name&page=9999",
    "Filtered by system and legality": "?system=d6&legality=legal",
    "Filtered by tag": "?tag=tag+1",
    "Searched": "?q=hull+1",
}


def main():
    start_site()
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from designs.services.campaigns import create_campaign
    from tests.gaming_group import GamingGroup

    group = GamingGroup()
    urls = []
    for size in SIZES:
        campaign = create_campaign(name=str(size), owner=group.gm.user).campaign
        for person in (group.player, group.ally):
            campaign.memberships.create(user=person.user, role="player")
        stock(campaign, [group.gm.user, group.player.user, group.ally.user], size)
        urls.append(campaign.get_absolute_url())

    print(f"Medians of {ROUNDS}\n\n| Page | Reader | Queries | 100 ships | 10,000 ships |\n|---|---|---|---|---|")
    for reader, pages in (("GM", list(PAGES)[:1]), ("player", PAGES)):
        client = signed_in(getattr(group, reader.lower()).user)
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
