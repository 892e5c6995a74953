"""A campaign that holds one of everything, with each thing named so that a leak of it can be spotted."""

from copy import deepcopy
from io import BytesIO
from zipfile import ZipFile, is_zipfile

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from designs.access import FleetAccess
from designs.fleets import services as fleets
from designs.models import Membership, RecurringCharge, Vessel
from designs.purses import recurring_charges
from designs.services import campaigns, ledger, purses, sharing
from rules.play.action_context import Visibility
from shipyard.accounts.tokens import issue_token
from tests.builder_tab import X_WING, Tab
from tests.crew_pages import add_crew, assign
from tests.gaming_group import GamingGroup, Person, stored_design
from tests.house_edits import HouseRulesEditor
from tests.pictures import picture_file, upload_portrait
from tests.play_pages import commission, start_encounter
from tests.project_client import ProjectClient

# `player` owns the shared, party and private things. `ally` is another player.
MEMBERS = {"viewer", "ally", "player", "gm"}
ACCOUNTS = MEMBERS | {"stranger", "removed"}
EVERYONE = ACCOUNTS | {"guest"}

# Each text, and the only people whose answers may hold it.
SECRETS = {
    "Outer Rim": MEMBERS,
    "Shared Ship": MEMBERS,
    "Party Ship": MEMBERS,
    "Shared Fleet": MEMBERS,
    "Applied Laser": MEMBERS,
    "Hidden Ship": {"gm"},
    "Hidden Fleet": {"gm"},
    "Shared Project": MEMBERS,
    "Hidden Project": {"gm"},
    "Weak Spot": {"gm"},
    "Private Project": {"player"},
    "Own Flaw": {"player"},
    "Crew Vessel": MEMBERS,
    "Sighted Vessel": MEMBERS,
    "Hidden Vessel": {"gm"},
    "Private Vessel": {"player"},
    "Shared Encounter": MEMBERS,
    "Hidden Encounter": {"gm"},
    "Drafted Blaster": {"gm"},
    "Shared Pilot": MEMBERS,
    "Hidden Pilot": {"gm"},
    "Private Pilot": {"player"},
    "Private Ship": {"player"},
    "Private Fleet": {"player"},
    "Party Purse": MEMBERS,
    "Open Wages": MEMBERS,
    "Secret Bribe": {"gm"},
    "Secret Loan": {"gm"},
}


class Scene(GamingGroup):
    def __init__(self, suffix=""):
        """`suffix` ends every name."""
        super().__init__()
        self.suffix = suffix
        self.removed = Person("removed")
        guest = Client()
        self.removed.member = Membership.objects.create(campaign=self.campaign, user=self.removed.user, role="gm")
        Tab(guest, "/build/d6/").edit(name="A guest's ship")
        self._build_ships()
        self._form_fleets()
        self._start_projects()
        self._commission_vessels()
        self._assign_crew()
        self._keep_purses()
        editor = HouseRulesEditor(self)
        editor.change("weapons", "laser", name=f"Applied Laser{self.suffix}")
        editor.apply("leave")
        editor.change("weapons", "blaster", name=f"Drafted Blaster{self.suffix}")
        self.invite = campaigns.create_invite(self.gm.member, role="player", days=1)
        campaigns.remove_member(self.removed.member, by=self.gm.user)

        sharing.set_link(stored_design(self.tabs["shared"]), on=True)
        self.link = stored_design(self.tabs["shared"]).link_token
        self.secrets = SECRETS | {self.link: {"player", "gm"}, self.invite.token: {"gm"}}
        self._cookies = {name: getattr(self, name).client.cookies for name in ACCOUNTS} | {"guest": guest.cookies}
        self._tokens = {name: issue_token(getattr(self, name).user, f"Walk{suffix}") for name in ACCOUNTS}

    def _build_ships(self):
        self.tabs = {
            "shared": self.x_wing(self.player, {"weapons.guns.label": self.suffix}, name=f"Shared Ship{self.suffix}"),
            "party": self.x_wing(self.player, name=f"Party Ship{self.suffix}"),
            "hidden": self.x_wing(self.gm, name=f"Hidden Ship{self.suffix}"),
            "private": Tab(self.player.client, "/build/d6/"),
        }
        self.tabs["private"].edit(X_WING, name=f"Private Ship{self.suffix}")
        for kind, owner in (("shared", self.player), ("hidden", self.gm), ("private", self.player)):
            upload_portrait(owner.client, self.tabs[kind], picture_file())
        sharing.set_party(stored_design(self.tabs["party"]), party=True, by=self.player.user)

    def _form_fleets(self):
        self.fleets = {}
        for kind, person, member, ships in (
            ("shared", self.player, self.player.member, ("shared", "hidden")),
            ("hidden", self.gm, self.gm.member, ("shared", "hidden")),
            ("private", self.player, None, ("shared", "private")),
        ):
            fleet = self.fleets[kind] = fleets.create(
                person.user, member, name=f"{kind.title()} Fleet{self.suffix}", system="d6"
            )
            for ship in ships:
                adder = (
                    FleetAccess(self.gm.user, fleet, self.gm.member)
                    if member
                    else FleetAccess(person.user, fleet, None)
                )
                fleets.add_ship(adder, stored_design(self.tabs[ship]), 2)

    def _start_projects(self):
        self.projects = {}
        for kind, owner, gm, flaw in (
            ("shared", self.player, self.gm, "Weak Spot"),
            ("hidden", self.gm, self.gm, "Weak Spot"),
            ("private", self.player, self.player, "Own Flaw"),
        ):
            project_client = ProjectClient(owner, self.tabs[kind], name=f"{kind.title()} Project{self.suffix}")
            project_client.take(gm, "blueprints", dice="30")
            project_client.write_flaw(gm, flaw + self.suffix)
            self.projects[kind] = project_client.project

    def _commission_vessels(self):
        self.vessels = {}
        for kind, owner, ship, gm in (
            ("crew", self.player, "shared", self.gm),
            ("sighted", self.gm, "hidden", self.gm),
            ("hidden", self.gm, "hidden", self.gm),
            ("private", self.player, "private", self.player),
        ):
            [self.vessels[kind]] = commission(owner, self.tabs[ship], f"{kind.title()} Vessel{self.suffix}")
            self.vessels[kind].do(gm, "day")
        crew, sighted, hidden, _ = self.vessels.values()
        sighted.reveal(self.gm, Visibility.SYSTEMS)
        [reserve] = commission(self.gm, self.tabs["hidden"], "Hidden Vessel in reserve")
        self.encounters = {
            "shared": start_encounter(self, f"Shared Encounter{self.suffix}", crew, sighted, hidden),
            "hidden": start_encounter(self, f"Hidden Encounter{self.suffix}", reserve),
        }
        hidden.do(self.gm, "fire-weapon-guns", target=crew.hex, hit="on", rolled="6", resisted="20")

    def _keep_purses(self):
        gm = self.gm.member
        crew, unseen = (Vessel.objects.get(pk=self.vessels[kind].hex) for kind in ("crew", "hidden"))
        self.purse = purses.create_purse(gm, f"Party Purse{self.suffix}")
        self.income = ledger.post(gm, self.purse, 5_000_000, f"Open Wages{self.suffix}", cause=crew)
        ledger.post(gm, self.purse, -10, f"Secret Bribe{self.suffix}", secret=True)
        hidden = (stored_design(self.tabs["hidden"]), self.projects["hidden"], unseen)
        for cause in hidden:
            ledger.post(gm, self.purse, -10, f"For {cause}", cause=cause)
        name = f"Secret Loan{self.suffix}"
        self.charge = RecurringCharge(purse=self.purse, name=name, amount=-10, every_days=1, secret=True)
        recurring_charges.add_charge(gm, self.charge, due_in=1)
        self.advance = recurring_charges.let_days_pass(gm, 1, from_day=0)
        self.spending_request = ledger.post(self.player.member, self.purse, -10, f"Fuel{self.suffix}")

    def _assign_crew(self):
        skills = {"piloting": "5D", "gunnery": "4D", "engineering": "3D"}
        self.crew = {
            "shared": add_crew(self.player, self.url, f"Shared Pilot{self.suffix}", **skills),
            "hidden": add_crew(self.gm, self.url, f"Hidden Pilot{self.suffix}", hidden="on", **skills),
            "private": add_crew(self.player, "/", f"Private Pilot{self.suffix}", **skills),
        }
        for kind in ("crew", "sighted", "hidden"):
            assign(self.gm, self.vessels[kind], pilot=self.crew["shared"], gunner=self.crew["hidden"])
        assign(self.player, self.vessels["private"], pilot=self.crew["private"])

    def send(self, who, method, url, data=None, headers=None):
        """The answer, all its text, and whether it wrote anything. What it wrote is rolled back."""
        client = Client()
        headers = dict(headers or {})
        options = {}
        client.cookies = deepcopy(self._cookies[who])
        if url.startswith("/api/"):
            options = {"content_type": "application/json"} if method != "GET" else {}
            headers |= {"Authorization": f"Bearer {self._tokens[who]}"} if who in self._tokens else {}
        with transaction.atomic(), CaptureQueriesContext(connection) as queries:
            response = getattr(client, method.lower())(url, data or {}, headers=headers, **options)
            statements = (query["sql"] for query in queries if "limits_ratecounter" not in query["sql"])
            wrote = any(sql.startswith(("INSERT", "UPDATE", "DELETE")) for sql in statements)
            transaction.set_rollback(True)
        return response, f"{response.headers} {_text_of(response)}", wrote


def _text_of(response):
    body = BytesIO(response.getvalue())
    if not is_zipfile(body):
        return response.getvalue().decode(errors="replace")
    with ZipFile(body) as archive:
        return " ".join(archive.read(name).decode(errors="replace") for name in archive.namelist())
