"""Every route of the site, and what each person gets from it. A new route or method fails the walk until it is here."""

from typing import NamedTuple

from django.urls import reverse

from shipyard.accounts.passwords import reset_path
from tests.designs.access.scene import ACCOUNTS, EVERYONE, MEMBERS
from tests.gaming_group import stored_design

GM = {"gm"}
PLAYER = {"player"}
NOBODY = set()
BUILDERS = MEMBERS - {"viewer"}
SIGN_IN = "sent to sign in"
BLOCK = "Craft: Skiff\nHull: 3D\nSpace: 6"


class Call(NamedTuple):
    method: str
    url: str
    # By person.
    statuses: dict
    data: dict | None = None
    headers: dict | None = None
    # Secrets that whoever has this address is meant to see.
    reveals: tuple = ()


def url(name, *args, **query):
    return reverse(name, args=args, query=query)


def open_to_all(method, address, status, *more, **options):
    return Call(method, address, dict.fromkeys(EVERYONE, status), *more, **options)


def guarded(method, address, status, *, may, sees, **options):
    """What one may not see is a 404. So is a page that one may not open; only an action is a 403."""
    refusal = 404 if method == "GET" else 403
    statuses = {who: status if who in may else refusal if who in sees else 404 for who in EVERYONE}
    return Call(method, address, statuses | ({"guest": 401} if address.startswith("/api/") else {}), **options)


def public(scene):
    for name in (
        "home",
        "my-ships",
        "trash",
        "my-fleets",
        "my-projects",
        "my-play",
        "campaigns",
        "rules:index",
        "healthz",
        "reset-mailed",
    ):
        yield open_to_all("GET", url(name), 200)
    for name in ("build", "rules:system"):
        yield open_to_all("GET", url(name, "d6"), 200)
    yield open_to_all("GET", url("my-ships", q="ship"), 200, headers={"HX-Target": "results"})
    yield open_to_all("POST", url("my-fleets"), 302, {"name": "New", "system": "d6"})
    yield guarded("POST", url("campaigns"), 302, may=ACCOUNTS, sees=EVERYONE, data={"name": "New", "systems": "d6"})
    for method in ("GET", "POST"):
        yield open_to_all(method, url("first-admin", "guess"), 404)


def links(scene):
    yield open_to_all("GET", url("linked-ship", scene.link), 200, reveals=("Shared Ship",))
    yield open_to_all("POST", url("linked-ship-copy", scene.link), 302)
    yield open_to_all("GET", url("linked-ship-file", scene.link), 200, reveals=("Shared Ship",))
    yield open_to_all("GET", url("linked-ship", "0" * 32), 404)
    yield open_to_all("POST", url("linked-ship-copy", "0" * 32), 404)
    join = url("join", scene.invite.token)
    reveals = ("Outer Rim",)
    known = dict.fromkeys(MEMBERS, 302) | {"removed": 404}
    yield Call("GET", join, known | {"guest": 200, "stranger": 200}, reveals=reveals)
    yield Call("POST", join, known | {"guest": 403, "stranger": 302}, reveals=reveals)


def accounts(scene):
    def signed_in(method, address, status):
        return Call(method, address, dict.fromkeys(ACCOUNTS, status) | {"guest": SIGN_IN})

    for name in ("account", "account-download"):
        yield signed_in("GET", url(name), 200)
    for method in ("GET", "POST"):
        for name in ("account-email", "change-password", "tokens", "account-delete"):
            yield signed_in(method, url(name), 200)
        for name in ("sign-in", "sign-up"):
            yield Call(method, url(name), dict.fromkeys(ACCOUNTS, 302) | {"guest": 200})
        yield open_to_all(method, url("forgot-password"), 200)
        yield open_to_all(method, reset_path(scene.gm.user), 302)
        yield open_to_all(method, url("reset-password", "MQ", "guess"), 404)
    yield open_to_all("POST", url("sign-out"), 302)
    revoke = signed_in("POST", url("token-revoke", scene.player.user.api_tokens.get().pk), 404)
    yield revoke._replace(statuses=revoke.statuses | {"player": 302})


def campaign(scene):
    def call(method, name, status, may, *args, **options):
        return guarded(method, url(name, scene.campaign.pk, *args), status, may=may, sees=MEMBERS, **options)

    for name in (
        "campaign",
        "members",
        "campaign-feed",
        "campaign-fleets",
        "campaign-projects",
        "campaign-play",
        "campaign-rules",
    ):
        yield call("GET", name, 200, MEMBERS)
    yield call("GET", "campaign", 200, MEMBERS, data={"q": "ship"}, headers={"HX-Target": "results"})
    yield call("GET", "campaign-yards", 200, BUILDERS)
    yield call("GET", "campaign-build", 200, BUILDERS, "d6")
    yield call("POST", "campaign-fleets", 302, BUILDERS, data={"name": "New", "system": "d6"})
    yield call("POST", "campaign-leave", 302, MEMBERS)
    yield call("GET", "campaign-settings", 200, GM)
    yield call("POST", "campaign-settings", 302, GM, data={"name": "New", "d6_enabled": "on"})
    yield call("POST", "campaign-delete", 302, GM, data={"name": "Outer Rim"})
    yield call("POST", "invite", 302, GM, data={"role": "gm", "days": 1})
    yield call("POST", "invite-revoke", 302, GM, scene.invite.token)
    for name in ("member-role", "member-remove", "member-hand-over"):
        yield call("POST", name, 302, GM, scene.ally.member.pk, data={"role": "gm"})

    yield call("GET", "house-rules-download", 200, MEMBERS, "d6")
    yield call("GET", "house-rules", 200, GM, "d6", data={"table": "weapons"})
    yield call("POST", "house-rules-draft", 302, GM, "d6", data={"action": "core"})
    yield call("POST", "house-rules-load", 302, GM, "d6")
    for method, status in (("GET", 200), ("POST", 302)):
        yield call(method, "house-rules-add", 200, GM, "d6", "weapons")
        yield call(method, "house-rules-row", 200, GM, "d6", "weapons", "blaster")
        yield call(method, "house-rules-preview", status, GM, "d6")
        yield call(method, "house-rules-ships", status, GM, "d6")


class Rights(NamedTuple):
    reads: set
    edits: set
    owns: set
    judges: set


SHIPS = {
    "shared": Rights(reads=MEMBERS, edits=PLAYER | GM, owns=PLAYER, judges=GM),
    "party": Rights(reads=MEMBERS, edits=BUILDERS, owns=PLAYER, judges=GM),
    "hidden": Rights(reads=GM, edits=GM, owns=GM, judges=GM),
    "private": Rights(reads=PLAYER, edits=PLAYER, owns=PLAYER, judges=NOBODY),
}


def ships(scene):
    for kind, rights in SHIPS.items():
        yield from _ship_pages(scene, scene.tabs[kind], rights)
        yield from _ship_in_the_api(stored_design(scene.tabs[kind]), rights)


def _ship_pages(scene, tab, rights):
    def call(method, name, status, may, *args, **options):
        return guarded(method, url(name, tab.ship, *args), status, may=may, sees=rights.reads, **options)

    page = call("GET", "ship", 200, rights.reads)
    yield page._replace(statuses=page.statuses | dict.fromkeys(rights.reads - rights.edits, 302))
    edit = tab.prepare(space="7") | {"_version": stored_design(tab).version, "name": "Typed", "_tab": "another"}
    yield guarded("POST", url("edit", "d6"), 200, may=rights.edits, sees=rights.reads, data=edit)
    # An unreadable form falls back on the stored ship, which must not reach those who can't read it.
    yield open_to_all("POST", url("edit", "d6"), 200, edit | {"_save": "0", "hull": "?", "_view": "stats"})
    for name in ("hints", "fixes", "options", "brief", "live-drawing"):
        yield open_to_all("POST", url(name, "d6"), 200, edit)
    yield open_to_all("GET", url("compare", "d6"), 200, {"ship": [tab.ship, "stock:harrow"]})
    for name in ("ship-sheet", "ship-history", "ship-compare", "ship-projects", "ship-vessels"):
        yield call("GET", name, 200, rights.reads)
    yield call("GET", "ship-revision", 200, rights.reads, 1)
    yield call("POST", "ship-revision-copy", 302, rights.reads, 1)
    yield call("POST", "ship-copy", 302, rights.reads)
    start = {"name": "New", "revision": 1, "total": stored_design(tab).total}
    yield call("POST", "ship-vessels", 302, rights.reads & BUILDERS, data={"count": "2"})
    yield call("POST", "ship-projects", 302, rights.reads & BUILDERS, data=start)
    if rights.judges:
        yield call("POST", "ship-copy", 302, rights.reads & BUILDERS, data={"in_campaign": ""})
        yield call("POST", "ship-revision-copy", 302, rights.reads & BUILDERS, 1, data={"in_campaign": ""})

    for method in ("GET", "POST"):
        yield call(method, "ship-details", 200 if method == "GET" else 302, rights.edits)
    for name in ("ship-edition", "ship-rename", "ship-submit"):
        yield call("POST", name, 302, rights.edits)
    yield call("POST", "ship-revision-name", 200, rights.edits, 1, data={"label": "Mine", "seen": "then"})
    yield call("POST", "ship-revision-restore", 302, rights.edits, 1)

    yield call("GET", "ship-share", 200, rights.owns | rights.judges)
    for name in ("ship-link", "ship-take-out"):
        yield call("POST", name, 302, rights.owns | rights.judges)
    for name in ("ship-link", "ship-party", "ship-trash", "ship-restore", "ship-delete"):
        yield call("POST", name, 302, rights.owns, data={"on": "1"})
    yield call("POST", "ship-add", 302, rights.owns, scene.campaign.pk)
    for name in ("ship-hide", "ship-approve", "ship-return", "ship-waive", "ship-unwaive"):
        yield call("POST", name, 302, rights.judges, data={"comment": "Because", "version": stored_design(tab).version})


def _ship_in_the_api(design, rights):
    address = url("api:ship", design.pk)
    body = {"version": design.version, "file": design.file | {"name": "Sent"}}
    yield guarded("GET", address, 200, may=rights.reads, sees=rights.reads)
    yield guarded("PUT", address, 200, may=rights.edits, sees=rights.reads, data=body)
    yield guarded("DELETE", f"{address}?version={design.version}", 204, may=rights.owns, sees=rights.reads)


def api(scene):
    file = stored_design(scene.tabs["shared"]).file | {"name": "Sent"}
    campaign_id = scene.campaign.pk
    for name in ("api:openapi-json", "api:openapi-view"):
        yield open_to_all("GET", url(name), 200)
    yield open_to_all("GET", url("api:api-root"), 404)
    yield open_to_all("POST", url("api:import"), 200, BLOCK)
    yield open_to_all("POST", url("api:evaluate"), 200, file)
    yield open_to_all("POST", url("api:fixes"), 200, file)
    yield open_to_all("POST", url("api:optimize"), 200, {"ship": file, "goals": {"space": 1}, "free": ["space"]})
    yield open_to_all("POST", url("api:status"), 200, {"ship": file})
    for name in ("api:ships", "api:campaigns"):
        yield guarded("GET", url(name), 200, may=ACCOUNTS, sees=ACCOUNTS)
    yield guarded("GET", url("api:campaign-ships", campaign_id), 200, may=MEMBERS, sees=MEMBERS)
    yield guarded("POST", url("api:ships"), 201, may=ACCOUNTS, sees=ACCOUNTS, data={"file": file})
    yield guarded(
        "POST", url("api:ships"), 201, may=BUILDERS, sees=MEMBERS, data={"file": file, "campaign": campaign_id}
    )


def fleets(scene):
    shared = scene.tabs["shared"].ship
    hidden = scene.tabs["hidden"].ship
    for kind, sees, edits, hides in (
        ("shared", MEMBERS, PLAYER | GM, GM),
        ("hidden", GM, GM, GM),
        ("private", PLAYER, PLAYER, NOBODY),
    ):
        fleet_id = scene.fleets[kind].pk
        htmx = {"HX-Request": "true", "HX-Target": "found"}
        for headers in ({}, htmx):
            yield guarded("GET", url("fleet", fleet_id), 200, may=sees, sees=sees, headers=headers)
        yield guarded("POST", url("fleet-hide", fleet_id), 302, may=hides, sees=sees)
        for name in ("fleet-settings", "fleet-delete"):
            yield guarded("POST", url(name, fleet_id), 302, may=edits, sees=sees, data={"name": "New"})
        for name, status in (("fleet-ship-add", 200), ("fleet-ship-quantity", 200), ("fleet-ship-remove", 302)):
            options = {"may": edits, "sees": sees, "data": {"quantity": "3"}, "headers": htmx}
            yield guarded("POST", url(name, fleet_id, shared), status, **options)
            unseen = guarded("POST", url(name, fleet_id, hidden), status, **options)
            yield unseen._replace(statuses=unseen.statuses | {"player": 404})


def projects(scene):
    for kind, sees, works, runs in (
        ("shared", MEMBERS, PLAYER | GM, GM),
        ("hidden", GM, GM, GM),
        ("private", PLAYER, PLAYER, PLAYER),
    ):
        yield from _project_pages(scene.projects[kind], scene.purse, sees, works, runs)


def _project_pages(project, purse, sees, works, runs):
    def call(method, name, status, may, *args, **options):
        return guarded(method, url(name, project.pk, *args), status, may=may, sees=sees, **options)

    for name in ("project", "project-ship", "project-news"):
        yield call("GET", name, 200, sees)
    yield call("GET", "project", 200, sees, data={"as": "player"})
    yield call("POST", "project-launch", 302, works, 1, data={"count": "1"})
    yield call("GET", "project-settings", 200, works)
    yield call("POST", "project-settings", 302, works, data={"name": "New"})
    version = {"version": project.version}
    plan = version | {"w0-skill": "4D", "w0-stamina": "2D", "hours_a_day": "8", "payment-purse": purse.pk}
    yield call("GET", "project-step", 200, works, "prototype")
    yield call("POST", "project-step", 200, works, "prototype", data=plan, headers={"HX-Target": "forecast"})
    for button in ("save", "take"):
        yield call("POST", "project-step", 302, works, "prototype", data=plan | {button: ""})
    for step in ("blueprints", "fix", "note", "reveal", "factory", "sell", "aftermath"):
        yield call(
            "POST",
            "project-step",
            302,
            runs,
            step,
            data=version | {"take": "", "text": "x", "hidden_flaw": "Weak Spot" if project.campaign_id else "Own Flaw"},
        )
    for name in (
        "project-ruling",
        "project-undo",
        "project-flaws",
        "project-reveal",
        "project-rules",
        "project-delete",
    ):
        yield call("POST", name, 302, runs, data=version)


def play(scene):
    new = {"name": "New", "system": "d6"}
    yield open_to_all("POST", url("my-play"), 302, new)
    yield guarded("POST", url("campaign-play", scene.campaign.pk), 302, may=GM, sees=MEMBERS, data=new)
    for kind, sees, knows, runs, owns, rules in (
        ("crew", MEMBERS, MEMBERS, BUILDERS, PLAYER | GM, GM),
        ("sighted", MEMBERS, GM, GM, GM, GM),
        ("hidden", GM, GM, GM, GM, GM),
        ("private", PLAYER, PLAYER, PLAYER, PLAYER, PLAYER),
    ):
        vessel = scene.vessels[kind].vessel

        def call(method, name, status, may, *args, vessel=vessel, sees=sees, **options):
            return guarded(method, url(name, vessel.pk, *args), status, may=may, **{"sees": sees} | options)

        yield call("GET", "vessel", 200, sees)
        yield call("GET", "vessel", 200, sees, data={"seen": "old"})
        for name in ("vessel-log", "vessel-details"):
            yield call("GET", name, 200, knows)
        yield call("GET", "vessel-control", 200, runs, "fire-weapon-guns")
        yield call("POST", "vessel-control", 200, runs, "day")
        yield call("POST", "vessel-undo", 200, rules, vessel.play_actions.first().token, sees=knows)
        for name in ("vessel-refit", "vessel-settings"):
            yield call("POST", name, 302, runs, data={"name": "New", "revision": 1})
        yield call("POST", "vessel-retire", 302, owns, data={"on": "1"})
        yield call("POST", "vessel-reveal", 200, rules, data={"revealed": "1"})
    for kind, sees in (("shared", MEMBERS), ("hidden", GM)):
        address = scene.encounters[kind].pk
        for data in (None, {"seen": "old"}):
            yield guarded("GET", url("encounter", address), 200, may=sees, sees=sees, data=data)
        for method, status in (("GET", 200), ("POST", 302)):
            yield guarded(method, url("encounter-vessels", address), status, may=GM, sees=sees)
        yield guarded("POST", url("encounter-clock", address, "round"), 200, may=GM, sees=sees)
        yield guarded("POST", url("encounter-reveal", address), 200, may=GM, sees=sees)
        yield guarded("POST", url("encounter-end", address), 302, may=GM, sees=sees)


def exchange(scene):
    def call(method, name, status, may, *args, **options):
        return guarded(method, url(name, scene.campaign.pk, *args), status, may=may, sees=MEMBERS, **options)

    saved = {"text": BLOCK, "save": "", "keep": "0"}
    for method, status, data in (("GET", 200, None), ("POST", 200, {"text": BLOCK}), ("POST", 302, saved)):
        yield open_to_all(method, url("import"), status, data)
        yield call(method, "campaign-import", status, BUILDERS, data=data)
    for kind in ("csv", "zip"):
        yield open_to_all("GET", url("my-ships-download", kind), 200)
        yield call("GET", "campaign-download", 200, MEMBERS, kind)
    yield call("GET", "house-table-download", 200, GM, "d6", "weapons", "csv")
    yield call("POST", "house-table-upload", 302, GM, "d6", "weapons")
    for kind, rights in SHIPS.items():
        for name in ("ship-export", "ship-file", "ship-foundry", "ship-print"):
            yield guarded("GET", url(name, scene.tabs[kind].ship), 200, may=rights.reads, sees=rights.reads)
    for kind, sees in (("shared", MEMBERS), ("hidden", GM), ("private", PLAYER)):
        yield guarded("GET", url("fleet-cards", scene.fleets[kind].pk), 200, may=sees, sees=sees)


GROUPS = (public, links, accounts, campaign, ships, api, fleets, projects, play, exchange)
