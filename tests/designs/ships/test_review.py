import pytest

from tests.builder_tab import Tab
from tests.table import stored


def act(table, tab, action, **fields):
    return table.gm.post(f"{tab.url}{action}/", **{"version": stored(tab).version} | fields)


def waive(table, tab, error):
    return act(table, tab, "waive", error=error, comment="A gift from the Hutt")


def test_a_ship_is_submitted_returned_and_approved(table):
    tab = table.x_wing(table.player)
    table.player.post(f"{tab.url}submit/")
    assert "1 ship is waiting" in table.gm.text(table.url)
    assert "Say why" in act(table, tab, "return", comment=" ")
    act(table, tab, "return", comment="Too <b>shiny</b>")
    assert "Too &lt;b&gt;shiny" in Tab(tab.client, tab.url).opened.html
    table.player.post(f"{tab.url}submit/")
    act(table, tab, "approve")
    assert stored(tab).review == "approved"


def test_an_edit_after_approval_needs_approval_again_unless_it_is_undone(table):
    tab = table.x_wing(table.player)
    act(table, tab, "approve")
    assert "Changed since approval" in tab.edit(space="7").text
    assert "Approved" in tab.edit(space="8").text


def test_notes_tags_and_market_price_need_no_approval(table):
    tab = table.x_wing(table.player)
    act(table, tab, "approve")
    table.describe(table.player, tab, notes="Coughs", tags="old", market_price="150k")
    assert (stored(tab).review, stored(tab).ship.market_price) == ("approved", 150_000)


def test_a_ship_that_breaks_a_limit_is_approved_only_with_a_waiver_and_only_while_it_stands(table):
    tab = table.x_wing(table.player, hull="4D+2")
    assert "Waive each" in act(table, tab, "approve")
    assert "Give a reason" in act(table, tab, "waive", error="hull.max:hull")
    waive(table, tab, "hull.max:hull")
    act(table, tab, "approve")
    assert (stored(tab).review, stored(tab).error_count) == ("approved", 0)
    for page in (table.viewer.text(tab.url), tab.edit().html):
        assert "A gift from the Hutt" in page

    act(table, tab, "unwaive", error="hull.max:hull")
    assert (stored(tab).review, stored(tab).error_count) == ("changed", 1)


@pytest.mark.parametrize("action", ["approve", "waive"])
def test_a_gm_never_rules_on_a_ship_that_changed_while_they_read_it(table, action):
    tab = table.x_wing(table.player, hull="4D+2" if action == "waive" else "3D")
    seen = stored(tab).version
    tab.edit(hull="9D" if action == "waive" else "4D")
    assert "changed while you were looking" in act(
        table, tab, action, version=seen, error="hull.max:hull", comment="Ok"
    )
    assert (stored(tab).review, stored(tab).waivers) == ("", [])


GUNS = "weapons.guns"
GRAVITY_WELL = {f"{GUNS}.type": "gravity-well", f"{GUNS}.damage": "4D", f"{GUNS}.fire_control": "2D"}


@pytest.mark.parametrize(
    ("breach", "error", "later", "still_waived"),
    [
        ({"hull": "5D"}, "hull.max:hull", {"hull": "4D+2"}, True),
        ({"hull": "5D"}, "hull.max:hull", {"space": "9"}, True),
        ({"hull": "5D"}, "hull.max:hull", {"hull": "5D+1"}, False),
        # A transport's cap is 7D: one pip over it is a smaller excess, but a bigger hull than was allowed.
        ({"hull": "5D"}, "hull.max:hull", {"ship_class": "transport", "hull": "7D+1"}, False),
        ({"ship_class": "transport", "hull": "7D+1"}, "hull.max:hull", {"ship_class": "starfighter"}, False),
        ({"hyperdrive": "0.5"}, "hyperdrive.min:hyperdrive", {"hyperdrive": "0.75"}, True),
        ({"hyperdrive": "0.5"}, "hyperdrive.min:hyperdrive", {"hyperdrive": "0.25"}, False),
        ({"weapons.tubes.damage": "9D+1"}, "weapon.damage:weapons.tubes.damage", {"weapons.tubes.damage": "1D"}, False),
        ({"weapons.tubes.damage": "9D+1"}, "weapon.damage:weapons.tubes.damage", {"weapons.tubes.count": "2"}, False),
        (GRAVITY_WELL, f"weapon.scale:{GUNS}.type", {f"{GUNS}.label": "Thumper"}, True),
        (GRAVITY_WELL, f"weapon.scale:{GUNS}.type", {f"{GUNS}.damage": "5D"}, False),
        (GRAVITY_WELL, f"weapon.scale:{GUNS}.type", {f"{GUNS}.count": "2"}, False),
        ({"sensors.scan.range": "25"}, "sensors.range_order:sensors.scan.range", {"sensors.scan.range": "20"}, False),
    ],
)
def test_a_waiver_does_not_stretch_to_a_worse_breach(table, breach, error, later, still_waived):
    tab = table.x_wing(table.player, breach)
    waive(table, tab, error)
    assert stored(tab).waived_count == 1
    answer = tab.edit(later)
    assert stored(tab).waived_count == still_waived
    assert ("more than the GM waived" in answer.text) != still_waived


@pytest.mark.parametrize(("space", "errors"), [("7", 0), ("8", 0), ("9", 1)])
def test_a_waived_budget_covers_that_total_and_no_more(table, space, errors):
    table.set_budget("100k")
    tab = table.x_wing(table.player)
    waive(table, tab, "budget:budget")
    tab.edit(space=space)
    assert stored(tab).error_count == errors


def test_a_waiver_follows_its_row_and_covers_no_other(table):
    tab = table.x_wing(table.player, {"weapons.tubes.damage": "9D+1", "weapons.tubes.fire_control": "1D"})
    waive(table, tab, "weapon.damage:weapons.tubes.damage")
    tab.fields = {name: text for name, text in tab.fields.items() if not name.startswith(GUNS)}
    tab.edit()
    assert (stored(tab).error_count, stored(tab).waived_count) == (0, 1)
    tab.edit({name.replace("tubes", "more"): text for name, text in tab.fields.items()})
    assert (stored(tab).error_count, stored(tab).waived_count) == (1, 1)


def test_waivers_and_approval_stay_behind_when_a_ship_is_copied_or_leaves(table):
    tab = table.x_wing(table.player, hull="5D")
    waive(table, tab, "hull.max:hull")
    act(table, tab, "approve")
    table.player.post(f"{tab.url}copy/", in_campaign="")
    table.player.post(f"{tab.url}share/take-out/")
    assert [(design.review, design.error_count) for design in table.player.user.designs.all()] == [("", 1)] * 2


def test_a_new_budget_that_the_ship_meets_leaves_it_approved(table):
    table.set_budget("200,000")
    tab = table.x_wing(table.player)
    table.gm.post(f"{tab.url}approve/", version=stored(tab).version)
    table.set_budget("250,000", rebudget="on")
    assert (stored(tab).ship.budget, stored(tab).review) == (250_000, "approved")
    table.set_budget("190,000", rebudget="on")
    assert stored(tab).review == "changed"


def test_the_gm_is_told_of_edits_made_after_submission(table):
    tab = table.x_wing(table.player)
    table.player.post(f"{tab.url}submit/")
    assert "changed since it was submitted" not in table.gm.text(f"{tab.url}sheet/")
    tab.edit(space="9")
    assert "changed since it was submitted" in table.gm.text(f"{tab.url}sheet/")
