import re

from rules.play.action_context import Visibility


def test_a_dialog_starts_with_no_target_and_its_extra_fields_folded_away(group, battle):
    battle.enemy.reveal(group.gm, Visibility.PRESENCE)
    response = group.player.client.get(f"{battle.crew.url}controls/attack-essence-beam/")
    assert response["HX-Retarget"] == "#action-dialog"
    assert '<option value="" selected>Choose…' in response.text
    assert f'<option value="{battle.enemy.hex}">Wrath' in response.text
    assert re.search(r"<details\s*>", response.text)


def test_an_attack_waits_for_its_target_to_be_chosen(group, battle):
    assert "Choose one." in battle.enemy.do(group.gm, "attack-torpedo", target="")
    assert battle.enemy.vessel.state == {}
    assert "Its target has no sheet" in battle.enemy.do(group.gm, "attack-torpedo", target="none")
    assert battle.crew.vessel.state == {}


def test_a_dialog_has_no_target_field_when_no_other_vessel_is_visible(group, battle):
    assert 'name="target"' not in group.player.text(f"{battle.crew.url}controls/attack-essence-beam/")


def test_a_dialog_with_errors_keeps_what_was_typed_and_opens_the_extra_fields(group, battle):
    typed = {"target": "none", "shots": "", "ability": "sail", "dice": "lots", "out_of_turn": "on"}
    html = group.gm.post(f"{battle.crew.url}controls/attack-essence-beam/", **typed)
    assert re.findall(r'name="(\w+)"[^>]*aria-invalid="true"', html) == ["shots", "dice"]
    assert "Fill this in." in html
    assert 'name="dice" value="lots"' in html
    assert '<option value="none" selected>Something with no sheet' in html
    assert '<option value="sail" selected>' in html
    assert re.search(r'name="out_of_turn"[^>]*checked', html)
    assert "<details open>" in html
    assert battle.crew.vessel.state == {}
