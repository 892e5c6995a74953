from designs.models import PlayAction, Vessel
from designs.services.campaigns import delete_campaign, remove_member
from rules.play.action_context import Visibility
from tests.gaming_group import stored_design
from tests.html_forms import words
from tests.play_pages import VesselPage, commission, start_encounter, stock_ship
from tests.project_client import ProjectClient


def test_add_twelve_numbers_them_on_from_those_there_are(group):
    tab = group.x_wing(group.player)
    commission(group.player, tab, "Red", "add 12")
    commission(group.player, tab, "Red")
    assert [vessel.name for vessel in Vessel.objects.all()] == [f"Red {number}" for number in range(1, 14)]
    assert "from 1 to 50" in group.player.post(f"{tab.url}vessels/", count="51")


def test_taps_from_two_stale_screens_both_count_and_a_switch_is_not_flipped_back(group, battle):
    battle.crew.do(group.player, "damage"), battle.crew.do(group.ally, "damage")
    battle.crew.do(group.player, "boost-on")
    assert "Someone may have just done it" in battle.crew.do(group.ally, "boost-on")
    assert battle.crew.vessel.state | {"damage": 2, "boosting": True, "motes": "98"} == battle.crew.vessel.state


def test_an_action_that_cannot_be_taken_says_why_and_changes_nothing(group, battle):
    battle.enemy.reveal(group.gm, Visibility.PRESENCE)
    battle.crew.do(group.player, "motes", change="−97")
    before = list(Vessel.objects.values_list("state", "version")), PlayAction.objects.count()
    assert "It takes 4 motes for 1 shot" in battle.crew.do(group.player, "attack-disruptor", ability="archery")
    # This is refused only after the shot is paid for and the target has chosen its defense.
    attack = {"target": battle.enemy.hex, "ability": "archery", "shots": "1"}
    assert "at most 18 successes" in battle.crew.do(group.player, "attack-essence-beam", rolled="19", **attack)
    assert "Write a number" in battle.crew.do(group.player, "hours", hours="a while")
    assert (list(Vessel.objects.values_list("state", "version")), PlayAction.objects.count()) == before


def test_undo_takes_an_attack_back_on_both_vessels_and_goes_on_back(group, battle):
    battle.crew.do(group.player, "damage")
    battle.enemy.do(group.gm, "attack-torpedo", target=battle.crew.hex)
    # 8 sevens are 3 over DV 5, and 25L less 17 is 8 more sevens.
    assert battle.crew.vessel.state["damage"] == 9
    assert "/undo/" not in group.player.text(battle.crew.url)
    assert "Undone: Attack: Torpedo" in battle.crew.undo(group.gm)
    assert (battle.crew.vessel.state, battle.enemy.vessel.state) == ({"damage": 1}, {})
    battle.crew.undo(group.ally)
    assert battle.crew.vessel.state == {}
    assert battle.crew.read(group.viewer, "log/").count("Undone") == 2


def test_an_action_is_not_undone_while_a_later_one_depends_on_it(group, battle):
    group.gm.post(f"{battle.url}clock/tick/")
    battle.enemy.do(group.gm, "damage")
    assert "Undo that first" in battle.crew.undo(group.gm)
    battle.enemy.undo(group.gm)
    battle.crew.undo(group.gm)
    assert "Tick 1" in words(group.player.text(battle.url))


def test_a_player_sees_of_an_enemy_only_what_the_gm_reveals(group, battle):
    battle.enemy.do(group.gm, "attack-enhanced-beam", target=battle.crew.hex)
    facts = ("Wrath", "Enhanced beam", "4B/11L/12A", "125 of 130")
    for visibility in Visibility:
        battle.enemy.reveal(group.gm, visibility)
        urls = (battle.url, battle.enemy.url, f"{battle.enemy.url}details/", battle.crew.url, f"{group.url}play/")
        urls += (f"{group.url}feed/", f"{battle.crew.url}controls/attack-disruptor/")
        seen = " ".join(group.player.client.get(url).text for url in urls)
        assert [fact in seen for fact in facts] == [visibility > index for index in range(4)], visibility
    battle.enemy.reveal(group.gm, Visibility.NOTHING)
    assert "1. An unseen vessel attacks Heron." in battle.crew.read(group.player)
    assert "isn't in this encounter" in battle.crew.do(group.player, "scan", target=battle.enemy.hex, pool=5, essence=1)


def test_an_attack_on_an_enemy_keeps_its_dv_and_soak_back(group, battle):
    battle.enemy.reveal(group.gm, Visibility.WEAPONS)
    text = battle.crew.do(group.player, "attack-essence-beam", target=battle.enemy.hex, ability="archery", shots="3")
    assert "5. It is a hit." in text
    assert not any(secret in text for secret in ("DV 5", "soaks", "levels filled", "on the shields"))
    assert "soaks 22 of 26A" in battle.crew.read(group.gm)


def test_a_hidden_attacker_and_a_hidden_bystander_give_nothing_away(group, battle):
    [lantern] = commission(group.gm, stock_ship(group, group.gm, "exalted", "ninth-lantern"), "Lantern")
    group.gm.post(f"{battle.url}vessels/", vessel=[lantern.id])
    lantern.do(group.gm, "boost-on")
    lantern.do(group.gm, "attack-spread-torpedo", target=battle.crew.hex, nearby=battle.enemy.hex, successes="8")
    log = battle.crew.read(group.player, "log/")
    assert "Heron soaks 17" in log
    assert not any(secret in log for secret in ("Boost", "weapon's", "Charms", "Splash", "to an unseen"))


def test_a_refusal_does_not_tell_a_player_an_enemys_dice(group):
    [crew] = commission(group.player, group.x_wing(group.player), "Red")
    [enemy] = commission(group.gm, group.x_wing(group.gm), "Black")
    start_encounter(group, "Duel", crew, enemy)
    enemy.reveal(group.gm, Visibility.WEAPONS)
    refusals = {crew.do(group.player, "fire-weapon-guns", target=enemy.hex, resisted=total) for total in (1, 9)}
    assert len(refusals) == 1
    assert "leave its roll to resist to the app" in refusals.pop()


def test_players_see_what_a_revealed_enemy_does_in_the_open(group, battle):
    battle.enemy.do(group.gm, "pods-escape-pods", pods="2")
    assert "launches" not in group.player.text(battle.url)
    group.gm.post(f"{battle.url}reveal/")
    assert "Wrath launches 2 escape pods" in group.player.text(battle.url)


def test_a_refit_never_destroys_a_vessel(group, battle):
    battle.crew.do(group.player, "levels", levels="14")
    battle.tab.edit(frame="small")
    assert "Repair it first" in group.gm.post(f"{battle.crew.url}refit/", revision=stored_design(battle.tab).revision)


def test_a_wreck_does_nothing(group, battle):
    battle.crew.do(group.gm, "levels", levels="22 levels")
    assert "The vessel is destroyed" in battle.crew.do(group.player, "atmosphere-on")
    assert "already destroyed" in battle.enemy.do(group.gm, "attack-torpedo", target=battle.crew.hex)


def test_a_players_scan_waits_for_the_gm_to_reveal_what_it_read(group, battle):
    battle.enemy.reveal(group.gm, Visibility.PRESENCE)
    battle.crew.do(group.player, "scan", target=battle.enemy.hex, pool="5", essence="1", rolled="2")
    assert "Enhanced beam" not in battle.enemy.read(group.player)
    assert "Reveal what their sensors read: its weapons and systems" in words(group.gm.text(battle.url))


def test_a_refit_keeps_damage_and_log_and_can_be_undone(group, battle):
    battle.crew.do(group.player, "levels", levels="12")
    battle.tab.edit(thrusters="high-yield")
    assert "Thrust 3,500" in battle.crew.read(group.player)
    page = words(group.gm.post(f"{battle.crew.url}refit/", revision=stored_design(battle.tab).revision))
    # Two thirds of 8,000.
    assert all(text in page for text in ("Minor Damage", "Thrust 5,250", "Mark levels"))
    battle.crew.undo(group.gm)
    assert "Thrust 3,500" in battle.crew.read(group.player)


def produced(group):
    workshop = ProjectClient(group.player, group.x_wing(group.player))
    workshop.take(group.gm, "blueprints", dice="25")
    group.gm.post(f"{workshop.url}flaws/", row="cracked-keel")
    workshop.take(group.player, "prototype", dice="20")
    workshop.take(group.player, "produce", ships="2")
    assert "2 ships left" in group.player.post(f"{workshop.url}entries/4/launch/", count="3")
    group.player.post(f"{workshop.url}entries/4/launch/", count="1")
    return VesselPage(Vessel.objects.get())


def test_a_produced_vessel_hides_its_flaws_until_the_gm_triggers_one(group):
    page = produced(group)
    assert "keel" not in page.read(group.player) + page.read(group.player, "details/")
    assert page.do(group.player, "trigger-0") == page.do(group.player, "trigger-1")
    assert "Hull 4D" in page.read(group.player)
    page.do(group.gm, "trigger-0")
    assert all(text in page.read(group.player) for text in ("Hull 2D", "Cracked keel"))


def test_an_undone_trigger_leaves_nothing_of_the_flaw_with_the_players(group):
    page = produced(group)
    page.do(group.gm, "trigger-0")
    page.undo(group.gm)
    assert "Cracked keel" in page.read(group.gm, "log/")
    assert "keel" not in page.read(group.player) + page.read(group.player, "log/")
    delete_campaign(group.campaign)
    assert "keel" not in page.read(group.player, "log/")


def test_a_deleted_campaign_gives_a_player_their_vessel_without_its_secrets(group):
    page = produced(group)
    page.do(group.player, "day")
    delete_campaign(group.campaign)
    assert "4 days" in page.read(group.player)
    assert "keel" not in page.read(group.player)


def test_the_crew_keeps_a_vessel_whose_owner_leaves(group, battle):
    remove_member(group.player.member, by=group.gm.user)
    assert group.player.client.get(battle.crew.url).status_code == 404
    assert "1 of 22 levels" in battle.crew.do(group.ally, "damage")
