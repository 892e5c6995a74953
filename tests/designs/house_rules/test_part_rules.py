"""Effects and limits on a part's own form, and copies of sizes, in a campaign's editor and in the admin alike."""

import re

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import Permission

from designs.house_rules.draft import HouseRules
from rules.engine.custom_rules.sentences import part_sentences
from rules.store.editions import core_tables
from rules.systems import SYSTEMS
from tests.house_edits import HouseRulesEditor
from tests.html_forms import words
from tests.rules.store.editing import FormValues, admin_url, edit, row_url

HULL = {"change": "add", "amount": "1d", "stat": "hull"}
DRAG = {"change": "add", "amount": "−1", "stat": "space"}
ONE = {"test": "at-most", "amount": "1", "subject": "this", "level": "error"}
NO_FIGHTERS = ONE | {"amount": "0", "when": "classes.starfighter"}
PLATING = [
    "Each adds 1D to Hull.",
    "Each takes 1 from Space.",
    "At most 1 Plating.",
    "No Plating on a Starfighter.",
]


class Editor:
    """Either editor's pages, with the tables that result."""

    def __init__(self, client, house=None):
        self.client = client
        self.house = house
        self.prefix = "house--" if house else "house-"

    def tables(self, system="d6"):
        if self.house:
            return HouseRules.drafted(self.house.campaign.rulesets.get(system=system)).tables
        return core_tables(SYSTEMS[system])

    def sentences(self, key="plating"):
        return sorted(part_sentences(f"accessories.{self.prefix}{key}", self.tables()))

    def url(self, system, table, key="", like=""):
        if self.house:
            page = f"rows/{key}/" if key else f"new/?like={like}"
            return f"{self.house.url.removesuffix('d6/')}{system}/tables/{table}/{page}"
        return row_url(system, table, key) if key else f"{admin_url(system, table, 'add')}?like={like}"

    def open(self, table="accessories", key="", like="", system="d6"):
        """A function that sends the page with rules added and cells typed over, and gives the words of a refusal."""
        url = self.url(system, table, key, like)
        values = FormValues(self.client.get(url).text).values

        def send(effects=(), limits=(), **typed):
            sent = values | {"use": "offered"} | {name.replace("__", "-"): text for name, text in typed.items()}
            for prefix, rules in (("effects", effects), ("limits", limits)):
                for rule in rules:
                    index = int(sent[f"{prefix}-TOTAL_FORMS"])
                    sent |= {f"{prefix}-{index}-{name}": text for name, text in rule.items()}
                    sent[f"{prefix}-TOTAL_FORMS"] = index + 1
            response = self.client.post(url, sent)
            if response.status_code == 302:
                return ""
            values.update(FormValues(response.text).values)
            return words(response.text)

        return send

    def add_plating(self):
        assert self.open()([HULL, DRAG], [ONE, NO_FIGHTERS], name="Plating", price="5,000") == ""

    def open_plating(self):
        return self.open(key=f"{self.prefix}plating")


@pytest.fixture
def gm(group):
    return Editor(group.gm.client, HouseRulesEditor(group))


@pytest.fixture(params=["gm", "admin"])
def either(request):
    if request.param == "gm":
        return request.getfixturevalue("gm")
    return Editor(request.getfixturevalue("admin_client"))


def test_a_new_part_is_saved_with_its_rules_which_read_back(either):
    either.add_plating()
    assert either.sentences() == sorted(PLATING)
    page = words(either.client.get(either.url("d6", "accessories", f"{either.prefix}plating")).text)
    assert all(sentence in page for sentence in PLATING)
    before = either.tables().model_dump()
    assert either.open_plating()() == ""
    assert either.tables().model_dump() == before


@pytest.mark.parametrize(
    ("effects", "limits", "message"),
    [
        ([DRAG | {"amount": "1D"}], [], "Amount: Space is a number, not dice."),
        ([HULL | {"amount": "lots"}], [], "Amount: Write"),
        ([HULL | {"amount": "0"}], [], "Amount: Adding 0 changes nothing."),
        ([HULL | {"amount": "0D"}], [], "Amount: Adding 0 changes nothing."),
        ([HULL | {"change": "multiply", "amount": "1"}], [], "Amount: Multiplying by 1 changes nothing."),
        ([HULL | {"stat": "luck"}], [], "Stat: Select a valid choice"),
        ([HULL | {"change": "multiply", "amount": "1000"}], [], "Amount: A multiplier must be"),
        ([], [ONE | {"when": "classes.barge"}], "When: There is no part"),
        ([], [ONE | {"subject": "space"}], "Subject: Choose “this part” somewhere"),
    ],
)
def test_a_bad_rule_is_refused_at_its_cell_and_nothing_changes(either, effects, limits, message):
    before = either.tables().model_dump()
    assert message in either.open()([HULL, *effects], limits, name="Plating", price="1")
    assert either.tables().model_dump() == before


def test_a_rule_is_changed_and_another_removed_in_one_save(either):
    either.add_plating()
    assert either.open_plating()(effects__0__amount="2D", effects__1__remove="on", effects__1__amount="?") == ""
    assert either.sentences() == sorted(["Each adds 2D to Hull.", *PLATING[2:]])


def test_a_double_tap_adds_a_rule_once(either):
    either.open()(name="Plating", price="1")
    send = either.open_plating()
    assert [send([HULL]), send([HULL])] == ["", ""]
    assert either.sentences() == PLATING[:1]


def test_a_double_tap_on_an_effects_own_form_adds_it_once(either):
    send = either.open("effects")
    assert [send(part="weapons.laser", **HULL), send(part="weapons.laser", **HULL)] == ["", ""]
    assert len(either.tables().effects) == 1


@pytest.mark.parametrize("permission", ["view_accessory", "change_accessory"])
def test_staff_with_no_right_to_the_rules_can_only_read_them(admin_client, group, permission):
    Editor(admin_client).add_plating()
    user = group.stranger.user
    user.is_staff = True
    user.save()
    user.user_permissions.add(Permission.objects.get(codename=permission))
    url = row_url("d6", "accessories", "house-plating")
    page = group.stranger.text(url)
    assert PLATING[0] in page
    assert "Add an effect" not in page
    group.stranger.client.post(url, FormValues(admin_client.get(url).text).values | {"effects-0-amount": "9D"})
    assert Editor(admin_client).sentences() == sorted(PLATING)


def test_a_stale_form_keeps_another_persons_rules(either):
    either.add_plating()
    stale = either.open_plating()
    either.open_plating()([HULL | {"stat": "shields"}], effects__0__amount="2D", effects__1__remove="on")
    assert stale(limits__0__amount="3") == ""
    expected = ["Each adds 2D to Hull.", "Each adds 1D to Shields.", "At most 3 × Plating.", PLATING[3]]
    assert either.sentences() == sorted(expected)


@pytest.mark.parametrize(
    ("theirs", "mine", "warning", "outcome"),
    [
        ({"effects__0__amount": "2D"}, {"effects__0__amount": "3D"}, "just set this to 2D", ["Each adds 3D to Hull."]),
        ({"effects__0__amount": "2D"}, {"effects__0__remove": "on"}, "just changed this rule", []),
        ({"effects__0__remove": "on"}, {"effects__0__amount": "3D"}, "just removed", ["Each adds 3D to Hull."]),
    ],
)
def test_a_clash_over_one_rule_is_told_and_a_second_save_settles_it(either, theirs, mine, warning, outcome):
    either.add_plating()
    stale = either.open_plating()
    either.open_plating()(**theirs)
    assert warning in stale(**mine)
    assert stale() == ""
    assert either.sentences() == sorted([*outcome, *PLATING[1:]])


SHARED = ["At most 1 in all of Plating and Foil.", "No Plating or Foil on a Starfighter."]


def test_a_copy_of_a_part_gets_its_effects_and_shares_its_limits(either):
    either.add_plating()
    url = either.url("d6", "accessories", like=f"{either.prefix}plating")
    assert "Other parts share this limit" in either.client.get(url).text
    assert either.open(like=f"{either.prefix}plating")(name="Foil") == ""
    assert either.sentences("foil") == either.sentences() == sorted([*PLATING[:2], *SHARED])
    assert len(either.tables().limits) == 2


def test_a_copy_can_stay_out_of_a_limit(either):
    either.add_plating()
    assert either.open(like=f"{either.prefix}plating")(name="Foil", limits__0__remove="on") == ""
    assert either.sentences("foil") == sorted([*PLATING[:2], SHARED[1]])
    assert PLATING[2] in either.sentences()


def test_a_copy_of_a_class_joins_the_limits_that_hold_for_it(either):
    either.add_plating()
    assert either.open("classes", like="starfighter")(name="Bomber") == ""
    assert either.sentences() == sorted([*PLATING[:3], "No Plating on a Starfighter or Bomber."])


def test_a_double_tap_makes_one_copy(admin_client):
    admin = Editor(admin_client)
    admin.add_plating()
    send = admin.open(like="house-plating")
    assert [send(name="Foil"), send(name="Foil")] == ["", ""]
    assert admin.sentences("foil") == sorted([*PLATING[:2], *SHARED])


def test_removing_a_shared_limit_leaves_it_on_the_other_parts(either):
    either.add_plating()
    either.open(like=f"{either.prefix}plating")(name="Foil")
    assert either.open_plating()(limits__0__remove="on", limits__1__remove="on") == ""
    assert either.sentences() == sorted(PLATING[:2])
    assert either.sentences("foil") == sorted(sentence.replace("Plating", "Foil") for sentence in PLATING)


def test_save_as_new_copies_the_rules_and_retiring_keeps_them(admin_client):
    admin = Editor(admin_client)
    admin.add_plating()
    assert admin.open_plating()(name="Foil", _saveasnew="1", limits__0__amount="3") == ""
    assert edit(admin_client, "d6", "accessories", "house-plating", retired="on") == {}
    assert admin.sentences("foil") == sorted([*PLATING[:2], "At most 3 × Foil.", SHARED[1]])
    assert admin.sentences() == sorted([*PLATING[:3], SHARED[1]])


@pytest.mark.parametrize(
    ("table", "blanks"),
    [
        ("limits", ["test", "amount", "subject", "per", "when", "level"]),
        ("effects", ["part", "change", "amount", "stat"]),
    ],
)
def test_a_rules_own_form_is_a_sentence(either, table, blanks):
    page = BeautifulSoup(either.client.get(either.url("d6", table)).text, "html.parser")
    assert [field["name"] for field in page.select(".rule-blanks [name]")] == blanks
    assert len(page.select("[name=amount]")) == 1


def test_a_new_limit_starts_as_at_most(either):
    assert either.open("limits")(subject="space", amount="6") == ""
    assert [limit.test for limit in either.tables().limits.values()] == ["at-most"]


def test_a_changed_core_limit_shows_the_cores_sentence(admin_client, request):
    Editor(admin_client).open("limits")(subject="space", amount="6")
    # A campaign keeps the tables that it started with.
    gm = request.getfixturevalue("gm")
    assert gm.open("limits", "house-space")(amount="7") == ""
    assert "Core: Space can be at most 6." in words(gm.client.get(gm.url("d6", "limits", "house-space")).text)


def test_removing_a_drafted_part_takes_its_rules_along(gm):
    gm.add_plating()
    assert gm.open_plating()(use="removed") == ""
    assert gm.house.ruleset.draft is None


def test_a_limit_on_two_parts_outlasts_the_removal_of_one(gm):
    gm.open()(name="Foil", price="1")
    gm.open()([], [ONE | {"subject": "this accessories.house--foil"}], name="Plating", price="1")
    assert gm.open_plating()(use="removed") == ""
    assert gm.sentences("foil") == ["At most 1 Foil."]


@pytest.mark.parametrize("use", ["removed", "banned"])
def test_withdrawing_an_applied_part_keeps_its_rules(gm, use):
    gm.add_plating()
    gm.house.apply()
    assert gm.open_plating()(use=use) == ""
    assert gm.tables().accessories["house--plating"].retired
    assert gm.sentences() == sorted(PLATING)


def test_a_limit_with_no_part_or_name_is_found_by_its_sentence(either):
    when = "classes.transport classes.starfighter"
    for amount in ("6", "7"):
        assert either.open("limits")(subject="space", test="at-most", amount=amount, when=when) == ""
    listing = either.house.url if either.house else admin_url("d6", "limits", "changelist")
    page = either.client.get(listing, {"q": "space 6 starfighter"}).text
    found = words(re.search(r'class="rule-results".*?</ul>|id="result_list".*?</table>', page, re.S)[0])
    assert "Space can be at most 6 on a Space transport or Starfighter" in found
    assert "at most 7" not in found


def test_an_effects_own_form_refuses_at_the_cell(either):
    assert "Space is a number" in either.open("effects")(part="weapons.laser", stat="space", amount="1D")
    assert not either.tables().effects


@pytest.mark.parametrize(("typed", "place"), [({}, 2), ({"before": "diminutive"}, 0), ({"before": ""}, -1)])
def test_a_new_size_carries_what_its_source_does_and_takes_its_place(either, typed, place):
    assert either.open("sizes", like="tiny", system="modular")(name="Petite", **typed) == ""
    tables = either.tables("modular")
    size = list(tables.sizes.values())[place]
    assert (size.name, size.slots) == ("Petite", 12)
    assert (tables.positions(size)[1], tables.layouts(size)) == (5, {1: 150, 2: 120})


@pytest.mark.parametrize(("system", "table"), [("d6", "classes"), ("modular", "sizes"), ("exalted", "frames")])
def test_a_new_hull_needs_only_a_name(either, system, table):
    assert either.open(table, system=system)(name="Titan") == ""
    assert list(either.tables(system).table(table))[-1] == f"{either.prefix}titan"


def test_removing_a_drafted_size_takes_its_other_rows_along(gm):
    gm.open("sizes", like="tiny", system="modular")(name="Petite")
    assert gm.open("sizes", "house--petite", system="modular")(use="removed") == ""
    assert gm.house.campaign.rulesets.get(system="modular").draft is None
