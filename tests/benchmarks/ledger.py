"""How a ledger's pages grow with its entries: python -m tests.benchmarks.ledger"""

from statistics import median

from tests.benchmarks.harness import signed_in, start_site, wsgi_caller
from tests.benchmarks.stocking import stock

ROUNDS = 60
SIZES = (100, 10_000)
PAGES = {"Newest entries": "", "Oldest entries": "?page=9999"}


def main():
    start_site()
    from django.db import transaction

    from designs.services import ledger, purses
    from tests.gaming_group import GamingGroup

    group = GamingGroup()
    stock(group.campaign, [group.player.user], 1)
    ship = group.campaign.designs.get()
    urls = []
    for size in SIZES:
        purse = purses.create_purse(group.gm.member, str(size))
        with transaction.atomic():
            for _ in range(size // 2):
                ledger.receive(group.gm.member, purse, 900, "Cargo run")
                ledger.pay(group.gm.member, purse, 400, "Repairs", cause=ship)
        urls.append(purse.get_absolute_url())

    print(f"Medians of {ROUNDS}\n\n| Page | Reader | 100 entries | 10,000 entries |\n|---|---|---|---|")
    for reader in ("GM", "player"):
        call = wsgi_caller(signed_in(getattr(group, reader.lower()).user))
        for title, query in PAGES.items():
            rounds = [[call(url + query) for url in urls] for _ in range(ROUNDS)]
            small, large = (median(times) * 1000 for times in zip(*rounds, strict=True))
            print(f"| {title} | {reader} | {small:.0f} ms | {large:.0f} ms, {large / small:.1f} × |")


if __name__ == "__main__":
    main()
