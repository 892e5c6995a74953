"""A short scene in each system, with the GM and a player each on a phone."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from playwright.sync_api import expect

from designs.play import actions
from tests.gaming_group import GamingGroup
from tests.journeys.steps import PHONE, causes_outage, expect_usable, field, fill, follow, press, signed_in
from tests.play_pages import commission, stock_ship

pytestmark = pytest.mark.slow


@pytest.fixture
def scene(new_page, live_server):
    """The player commissions a vessel, and the GM sets two enemies on it and reveals the first."""

    def begin(system, crews, enemies):
        group = GamingGroup()
        gm, player = (signed_in(new_page(**PHONE), person, live_server) for person in (group.gm, group.player))
        player.goto(f"{stock_ship(group, group.player, system, crews).url}vessels/")
        fill(player, {"Name": "Ours"})
        press(player, "Commission")
        stock_ship(group, group.gm, system, enemies)
        gm.goto(f"{group.url}play/")
        fill(gm, {"Encounter name*": "Ambush"})
        field(gm, "System*").select_option(system)
        press(gm, "Start the encounter")
        gm.get_by_role("checkbox", name="Ours").check()
        press(gm, "Put the ticked ones in")
        follow(gm, "Vessels", exact=True)
        fill(gm, {"How many": "2", "Name": "Raider"})
        press(gm, "Add to the encounter")
        press(gm, "Menu for Raider 1")
        press(card(gm, "Raider 1"), "That it is there")
        expect(player.locator(".clock")).to_contain_text("Ambush")
        return gm, player

    return begin


def card(gm, name):
    return gm.locator(".vessel-cards > li").filter(has=gm.get_by_role("link", name=name, exact=True))


def use_dialog(page, scope, button, texts=(), **choices):
    press(scope, f"{button}…")
    dialog = page.locator("#action-dialog")
    fill(dialog, dict(texts))
    for label, option in choices.items():
        field(dialog, label.replace("_", " ")).select_option(label=option)
    dialog.locator(".btn-primary").tap()
    expect(dialog).to_be_hidden()


def figure(scope, label):
    return scope.locator(".figures div", has_text=label).locator("dd")


def test_exalted(scene):
    gm, player = scene("exalted", "vigilant-heron", "ember-wasp")
    expect(player.locator(".tick-order")).to_contain_text("Raider 1")
    # 8 successes are 3 over DV 5. With two more shots that is 25A, and 12 is soaked.
    use_dialog(player, player, "Attack: Essence beam", {"Shots, up to 5": "3", "Real dice": "8"}, Target="Raider 1")
    expect(player.locator("#toast")).to_contain_text("10. Now roll 13 dice")
    expect_usable(player)
    use_dialog(player, player, "Roll it", {"Real dice": "7"})
    expect(card(gm, "Raider 1")).to_contain_text("Minor Damage")
    assert "Raider 2" not in player.content()
    assert "Minor Damage" not in player.content()

    press(player, "Lock")
    expect(player.locator("#toast")).to_contain_text("isn't this ship's tick")
    press(gm, "Next tick")
    expect(figure(player, "Dodge")).to_have_text("5")
    for _ in range(6):
        card(gm, "Ours").get_by_role("button", name="+1 level").tap()
        player.get_by_role("button", name="+1 level").evaluate("button => button.click()")
    for screen in (player, card(gm, "Ours")):
        expect(figure(screen, "Thrust")).to_have_text("3,500")
    expect_usable(gm)
    press(gm.locator("#log"), "Undo")
    expect(figure(player, "Thrust")).to_have_text("5,600")


def test_the_drawing_follows_a_tap_and_moves_no_control(scene):
    gm, player = scene("exalted", "vigilant-heron", "ember-wasp")
    button = player.get_by_role("button", name="+1 level")
    button.tap()
    for screen in (player, card(gm, "Ours")):
        expect(screen.locator(".small-drawing [data-group=damage] title")).to_have_text("Damaged hull")
    drawing = player.locator(".small-drawing")
    expect(drawing).to_be_in_viewport()
    with_drawing = player.locator(".vitals").bounding_box()["height"]
    drawing.evaluate("drawing => drawing.remove()")
    assert with_drawing - player.locator(".vitals").bounding_box()["height"] < 24


def test_the_toast_never_covers_its_button(scene):
    _, player = scene("exalted", "vigilant-heron", "ember-wasp")
    button = player.get_by_role("button", name="+1 level")
    button.evaluate("button => scrollBy(0, button.getBoundingClientRect().bottom - innerHeight + 15)")
    box = button.bounding_box()
    for filled in (1, 2, 3):
        player.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        expect(player.locator("#toast")).to_contain_text(f"{filled} of 22")


def test_a_double_tap_on_a_dialogs_button_does_it_once_and_presses_nothing_else(scene):
    _, player = scene("modular", "packmule", "gnat")
    press(player, "Take a hit…")
    fill(player.locator("#action-dialog"), {"HP": "10"})
    player.locator("#action-dialog .btn-primary").tap()
    # The second tap is replayed on Undo, since a real one would race the server's answer.
    undo = player.locator("#toast").get_by_role("button", name="Undo")
    was_pressed = undo.evaluate("""undo => {
        const tap = () => new MouseEvent("click", { bubbles: true, detail: 1, clientX: 300, clientY: 800 });
        const first = document.body.appendChild(document.createElement("button"));
        let wasPressed = false;
        undo.addEventListener("click", () => (wasPressed = true));
        first.dispatchEvent(tap());
        undo.dispatchEvent(tap());
        return wasPressed;
    }""")
    assert not was_pressed
    undo.press("Enter")
    expect(player.locator("#toast")).to_contain_text("Undone: Take a hit")


def test_a_hidden_tab_does_not_poll_and_catches_up_when_it_is_shown(scene):
    gm, player = scene("modular", "packmule", "gnat")
    show = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    player.evaluate(show, True)
    player.wait_for_function("() => !document.querySelector('#live.htmx-request')")
    polls = []
    player.on("request", lambda request: polls.append(request.url))
    press(gm, "Next turn")
    player.wait_for_timeout(1500)
    assert polls == []
    player.evaluate(show, False)
    expect(player.locator(".clock")).to_contain_text("Turn 2")


@causes_outage
def test_the_lost_connection_warning_is_pinned_above_the_figures(scene):
    _, player = scene("d6", "harrow", "kestrel")
    player.route("**/*seen=*", lambda route: route.abort())
    player.locator("#log").scroll_into_view_if_needed()
    expect(player.locator("#connection-warning")).to_be_in_viewport()
    warning = player.locator("#connection-warning").bounding_box()
    assert player.locator(".figures").bounding_box()["y"] >= warning["y"] + warning["height"]


def test_modular(scene):
    gm, player = scene("modular", "packmule", "gnat")
    use_dialog(player, player, "Angle shields", {"HP": "40"}, From="Aft", To="Forward")
    use_dialog(gm, card(gm, "Ours"), "Take a hit", {"HP": "200"}, On="Forward")
    expect(player.locator(".gauges")).to_contain_text("Hull160 of 180")
    press(player, "Plot a jump")
    expect(card(gm, "Ours")).to_contain_text("Jump in 4")
    gm.get_by_role("button", name="Next turn").dblclick()
    expect(player.locator(".vitals")).to_contain_text("Jump in 2")
    use_dialog(
        player, player, "Jump early", {"Percentile roll for getting lost": "51", "Percentile roll for damage": "30"}
    )
    expect(gm.locator("#log")).to_contain_text("it stays on course")
    expect_usable(player)


def test_d6(scene, monkeypatch):
    monkeypatch.setattr(actions, "roll_die", lambda sides: 3)
    gm, player = scene("d6", "harrow", "kestrel")
    aim = {"Target": "Ours", "Range": "Short (1-3): difficulty 10"}
    use_dialog(gm, card(gm, "Raider 2"), "Fire: Laser cannons", {"Gunnery": "4D", "Roll to hit": "20"}, **aim)
    use_dialog(gm, gm, "Roll it", {"Damage roll": "20", "Roll to resist": "18"})
    expect(player.locator("#log")).to_contain_text("An unseen vessel fires at Ours")
    expect(figure(player, "Shields")).to_have_text("1D")
    aim = {"Target": "Raider 1", "Range": "Short (1): difficulty 10"}
    use_dialog(player, player, "Fire: Proton torpedoes", {"Gunnery": "4D", "Roll to hit": "30"}, **aim)
    use_dialog(player, player, "Roll it", {"Damage roll": "30"})
    expect(card(gm, "Raider 1")).to_contain_text("Destroyed")
    expect(player.locator(".vitals")).to_contain_text("7 of 8")
    expect(figure(player, "Hull")).to_have_text("2D+1")
    press(gm, "Next round")
    expect(figure(player, "Hull")).to_have_text("4D+1")
    expect_usable(player)


def test_taps_at_the_same_moment_all_count(transactional_db):
    group = GamingGroup()
    [vessel_page] = commission(group.player, stock_ship(group, group.player, "exalted", "ninth-lantern"), "Ours")

    def tap(_):
        client = Client()
        client.cookies = group.player.client.cookies
        try:
            return client.post(f"{vessel_page.url}controls/damage/").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(tap, range(20))) == {200}
    assert vessel_page.vessel.state == {"damage": 20}
