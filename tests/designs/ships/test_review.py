import pytest

from tests.builder_tab import Tab
from tests.gaming_group import stored_design


def act(group, tab, action, **fields):
    return group.gm.post(f"{tab.url}{action}/", **{"version": stored_design(tab).version} | fields)


def waive(group, tab, error):
    return act(group, tab, "waive", error=error, comment="A gift from the Hutt")


def test_a_ship_is_submitted_returned_and_approved(group):
    tab = group.x_wing(group.player)
    group.player.post(f"{tab.url}submit/")
    assert "1 ship is waiting" in group.gm.text(group.url)
    assert "Say why" in act(group, tab, "return", comment=" ")
    act(group, tab, "return", comment="Too <b>shiny</b>")
    assert "Too &lt;b&gt;shiny" in Tab(tab.client, tab.url).opened.html
    group.player.post(f"{tab.url}submit/")
    act(group, tab, "approve")
    assert stored_design(tab).review == "approved"


def test_an_edit_after_approval_needs_approval_again_unless_it_is_undone(group):
    tab = group.x_wing(group.player)
    act(group, tab, "approve")
    assert "Changed since approval" in tab.edit(space="7").text
    assert "Approved" in tab.edit(space="8").text


def test_notes_tags_and_market_price_need_no_approval(group):
    tab = group.x_wing(group.player)
    act(group, tab, "approve")
    group.describe(group.player, tab, notes="Coughs", tags="old", market_price="150k")
    assert (stored_design(tab).review, stored_design(tab).ship.market_price) == ("approved", 150_000)


def test_a_ship_that_breaks_a_limit_is_approved_only_with_a_waiver_and_only_while_the_waiver_applies(group):
    tab = group.x_wing(group.player, hull="4D+2")
    assert "Waive each" in act(group, tab, "approve")
    assert "Give a reason" in act(group, tab, "waive", error="hull.max:hull")
    waive(group, tab, "hull.max:hull")
    act(group, tab, "approve")
    assert (stored_design(tab).review, stored_design(tab).error_count) == ("approved", 0)
    for page in (group.viewer.text(tab.url), tab.edit().html):
        assert "A gift from the Hutt" in page

    act(group, tab, "unwaive", error="hull.max:hull")
    assert (stored_design(tab).review, stored_design(tab).error_count) == ("changed", 1)


@pytest.mark.parametrize("action", ["approve", "waive"])
def test_a_gm_cannot_review_a_ship_that_changed_while_they_read_it(group, action):
    tab = group.x_wing(group.player, hull="4D+2" if action == "waive" else "3D")
    seen = stored_design(tab).version
    tab.edit(hull="9D" if action == "waive" else "4D")
    assert "changed while you were looking" in act(
        group, tab, action, version=seen, error="hull.max:hull", comment="Ok"
    )
    assert (stored_design(tab).review, stored_design(tab).waivers) == ("", [])


GUNS = "weapons.guns"
GRAVITY_WELL = {f"{GUNS}.type": "gravity-well", f"{GUNS}.damage": "4D", f"{GUNS}.fire_control": "2D"}


@pytest.mark.parametrize(
    ("violation", "error", "later", "still_waived"),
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
def test_a_waiver_does_not_cover_a_worse_violation(group, violation, error, later, still_waived):
    tab = group.x_wing(group.player, violation)
    waive(group, tab, error)
    assert stored_design(tab).waived_count == 1
    answer = tab.edit(later)
    assert stored_design(tab).waived_count == still_waived
    assert ("more than the GM waived" in answer.text) != still_waived


@pytest.mark.parametrize(("space", "errors"), [("7", 0), ("8", 0), ("9", 1)])
def test_a_waived_budget_covers_that_total_and_no_more(group, space, errors):
    group.set_budget("100k")
    tab = group.x_wing(group.player)
    waive(group, tab, "budget:budget")
    tab.edit(space=space)
    assert stored_design(tab).error_count == errors


def test_a_waiver_follows_its_row_and_covers_no_other(group):
    tab = group.x_wing(group.player, {"weapons.tubes.damage": "9D+1", "weapons.tubes.fire_control": "1D"})
    waive(group, tab, "weapon.damage:weapons.tubes.damage")
    tab.fields = {name: text for name, text in tab.fields.items() if not name.startswith(GUNS)}
    tab.edit()
    assert (stored_design(tab).error_count, stored_design(tab).waived_count) == (0, 1)
    tab.edit({name.replace("tubes", "more"): text for name, text in tab.fields.items()})
    assert (stored_design(tab).error_count, stored_design(tab).waived_count) == (1, 1)


def test_waivers_and_approval_stay_behind_when_a_ship_is_copied_or_leaves(group):
    tab = group.x_wing(group.player, hull="5D")
    waive(group, tab, "hull.max:hull")
    act(group, tab, "approve")
    group.player.post(f"{tab.url}copy/", in_campaign="")
    group.player.post(f"{tab.url}share/take-out/")
    assert [(design.review, design.error_count) for design in group.player.user.designs.all()] == [("", 1)] * 2


def test_a_new_budget_that_the_ship_meets_leaves_it_approved(group):
    group.set_budget("200,000")
    tab = group.x_wing(group.player)
    group.gm.post(f"{tab.url}approve/", version=stored_design(tab).version)
    group.set_budget("250,000", rebudget="on")
    assert (stored_design(tab).ship.budget, stored_design(tab).review) == (250_000, "approved")
    group.set_budget("190,000", rebudget="on")
    assert stored_design(tab).review == "changed"


def test_the_gm_is_told_of_edits_made_after_submission(group):
    tab = group.x_wing(group.player)
    group.player.post(f"{tab.url}submit/")
    assert "changed since it was submitted" not in group.gm.text(f"{tab.url}sheet/")
    tab.edit(space="9")
    assert "changed since it was submitted" in group.gm.text(f"{tab.url}sheet/")
