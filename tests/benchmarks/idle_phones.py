"""Open play sheets that poll each second, on a real server: python -m tests.benchmarks.idle_phones

It uses a database of its own on DATABASE_URL's server, if that is set. CPU time is read as Linux gives it.
"""

import argparse
import asyncio
import os
import re
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import urlsplit

from django.conf import settings

from tests.builder_tab import Tab
from tests.live_site import Server, Visitor, bare_environment, empty_database

ACCOUNTS = 10
AT_ONCE = 50


def poll_request(site, number, vessels):
    """Sets up an account with an encounter, and gives the poll that one of its play sheets sends."""
    visitor = Visitor(site)
    visitor.sign_up(f"player{number}")
    tab = Tab(visitor, "/build/exalted/?from=vigilant-heron")
    tab.edit()
    cast = visitor.post("/play/", {"name": "Ambush", "system": "exalted"}).text
    encounter = re.search(r"/encounters/[\w-]+/", cast)[0]
    for added in range(0, vessels, AT_ONCE):
        screen = visitor.post(f"{encounter}vessels/", {"design": tab.ship, "count": min(AT_ONCE, vessels - added)})
    sheet = re.search(r'href="(/vessels/[\w-]+/)"', screen.text)[1]
    stamp = re.search(r'name="seen" value="(\w+)"', visitor.get(sheet).text)[1]
    cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in visitor.cookies)
    return f"GET {sheet}?seen={stamp} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies}\r\n\r\n".encode()


async def phone(address, request, delay, seconds):
    """Over a bare socket, so that the phones leave the cores to the server."""
    await asyncio.sleep(delay)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    until = perf_counter() + seconds
    waits = []
    while (started := perf_counter()) < until:
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 204"), head
        waits.append(perf_counter() - started)
        await asyncio.sleep(1 - waits[-1])
    writer.close()
    return waits


async def all_phones(site, requests, options):
    count = options.phones
    phones = (phone(urlsplit(site), requests[at % ACCOUNTS], at / count, options.seconds) for at in range(count))
    return [wait for waits in await asyncio.gather(*phones) for wait in waits]


def cpu_seconds(server):
    """Of its workers."""
    pid = server.process.pid
    workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    stats = (Path(f"/proc/{worker}/stat").read_text().rpartition(")")[2].split() for worker in workers)
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def run(server, options):
    site = server.wait_until_ready()
    requests = [poll_request(site, number, options.vessels) for number in range(ACCOUNTS)]
    before = cpu_seconds(server)
    waits = asyncio.run(all_phones(site, requests, options))
    cpu_ms = (cpu_seconds(server) - before) * 1000 / len(waits)
    cuts = quantiles((wait * 1000 for wait in waits), n=20)
    print(f"{options.phones} phones, {options.vessels} vessels an encounter, {os.cpu_count()} cores")
    print(f"{len(waits):,} of {options.phones * options.seconds:,} polls due were answered")
    print(f"Median {cuts[9]:.0f} ms, p95 {cuts[18]:.0f} ms, and {cpu_ms:.1f} ms of the workers' CPU each")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, default=500)
    parser.add_argument("--vessels", type=int, default=60, help="in each encounter")
    parser.add_argument("--seconds", type=int, default=30)
    options = parser.parse_args()
    settings.configure()
    with (
        TemporaryDirectory() as folder,
        empty_database(os.environ.get("DATABASE_URL")) as database,
        Server(bare_environment(Path(folder, "data")) | database, Path(folder, "log")) as server,
    ):
        run(server, options)


if __name__ == "__main__":
    main()
