from uuid import uuid4

from tests.designs.access.routes import BUILDERS, GM, PLAYER, guarded, url
from tests.designs.access.scene import MEMBERS


def call(method, address, status, may, data=None):
    return guarded(method, address, status, may=may, sees=MEMBERS, data=data)


def purse_pages(scene):
    campaign = scene.campaign.pk
    purse = scene.purse.pk
    yield call("GET", url("campaign-money", campaign), 200, MEMBERS)
    yield call("POST", url("campaign-money", campaign), 302, GM, {"name": "New"})
    yield call("POST", url("campaign-spending", campaign), 302, GM, {"free": ""})
    for name in ("purse", "purse-download"):
        yield call("GET", url(name, purse), 200, MEMBERS)
    for kind, may in (("income", GM), ("expense", BUILDERS)):
        yield call("POST", url("purse", purse), 302, may, {"key": uuid4(), "kind": kind, "amount": "5"})
    yield call("POST", url("purse-rename", purse), 302, GM, {"name": "New"})
    yield call("POST", url("purse-delete", purse), 302, GM)
    for name in ("entry-approve", "entry-approve-vessel", "entry-approve-design", "entry-approve-project"):
        yield call("POST", url(name, purse, scene.spending_request.key), 302, GM)
    yield call("POST", url("entry-decline", purse, scene.spending_request.key), 302, GM | PLAYER)
    yield call("POST", url("entry-reverse", purse, scene.income.key), 302, GM)


def recurring_charges(scene):
    campaign = scene.campaign.pk
    charge = {"key": uuid4(), "name": "New", "amount": 5, "kind": "expense", "purse": scene.purse.pk, "every_days": 1}
    yield call("GET", url("charge-add", campaign), 200, GM)
    yield call("POST", url("charge-add", campaign), 302, GM, {f"charge-{key}": value for key, value in charge.items()})
    yield call("POST", url("charge-remove", campaign, scene.charge.pk), 302, GM)
    yield call("POST", url("days-pass", campaign), 302, GM, {"days": 1, "from_day": scene.advance.to_day})
    yield call("POST", url("days-undo", campaign, scene.advance.pk), 302, GM)


def purse_api(scene):
    purses = url("api:campaign-purses", scene.campaign.pk)
    entries = url("api:purse-entries", scene.purse.pk)
    for address in (purses, entries):
        yield call("GET", address, 200, MEMBERS)
    yield call("POST", purses, 201, GM, {"name": "New"})
    yield call("POST", entries, 201, GM, {"id": uuid4(), "amount": 5})
    spending = call("POST", entries, 202, BUILDERS, {"id": uuid4(), "amount": -5})
    yield spending._replace(statuses=spending.statuses | {"gm": 201})


GROUPS = (purse_pages, recurring_charges, purse_api)
