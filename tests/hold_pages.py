"""A vessel's hold and hangar, run through their own pages."""

from uuid import uuid4

from tests.html_forms import words
from tests.play_pages import commission, stock_ship


def stock_vessels(group, person, system, key, name, count=1):
    return commission(person, stock_ship(group, person, system, key), name, count)


def load(person, page, name, tons, **more):
    return words(person.post(f"{page.url}cargo/", **{"name": name, "tons": tons, "token": uuid4()} | more))


def unload(person, page, name, tons="", **more):
    return load(person, page, name, tons, unload="1", **more)


def hangar(person, carrier, action, craft=None, **fields):
    return words(person.post(f"{carrier.url}hangar/{action}/", **fields | ({"craft": craft.id} if craft else {})))
