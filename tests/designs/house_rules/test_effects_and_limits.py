"""Effects and limits in house rules files, editions and ship files, and wherever a change is read."""

import json
from itertools import permutations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from designs.services.campaigns import create_campaign
from rules.d6.system import D6
from rules.house.changes import RowChange, changes_in, house_tables
from rules.house.file import read_house_rules, write_house_rules
from rules.reader import evaluate_document
from rules.shipped import shipped_tables
from rules.store.editions import edition_content
from tests.designs.house_rules.armor_plating import PART, ROWS, TRANSPORT, TRANSPORT_TOTAL, effect, rules_file
from tests.house_edits import HouseRulesEditor
from tests.html_forms import words

CORE = shipped_tables(D6)
SENTENCES = ["Armor plating: each adds 1D to Hull", "Armor plating: each takes 1 from Space", "At most 1 Armor plating"]


def load(editor, *rows):
    return words(editor.gm.post(f"{editor.url}load/", file=SimpleUploadedFile("rules.json", rules_file(*rows))))


def assert_is_the_plated_transport(sheet):
    assert sheet.total == TRANSPORT_TOTAL
    assert (str(sheet.stats["hull"]), sheet.stats["space"]) == ("6D", 3)
    assert [error.code for error in sheet.errors] == ["limit.house--one-plating"]


def test_the_example_file_loads_in_any_order():
    for rows in permutations(ROWS):
        loaded = read_house_rules(rules_file(*rows), D6, CORE)
        assert loaded.skipped == []
        tables = house_tables(D6, CORE, loaded.changes)
        assert_is_the_plated_transport(evaluate_document(TRANSPORT, lambda system, tables=tables: tables)[1])


def test_an_edition_gives_back_the_rules_that_it_was_made_with():
    tables = house_tables(D6, CORE, read_house_rules(rules_file(*ROWS), D6, CORE).changes)
    assert house_tables(D6, CORE, changes_in(tables)).model_dump() == tables.model_dump()


def test_they_travel_in_a_ship_file_and_to_another_campaign(group, editor):
    load(editor, *ROWS)
    editor.apply()
    edition_id = editor.ruleset.edition_id
    ship_file = json.loads(json.dumps(TRANSPORT | {"edition": edition_content(edition_id)}))
    assert_is_the_plated_transport(evaluate_document(ship_file, shipped_tables)[1])

    download = group.viewer.client.get(f"{editor.url}download/").json()
    group.campaign = create_campaign(name="Core Worlds", owner=group.stranger.user).campaign
    group.url = group.campaign.get_absolute_url()
    other = HouseRulesEditor(group, gm=group.stranger)
    load(other, *download["house_rules"])
    other.apply()
    assert other.ruleset.edition_id == edition_id


def test_a_removed_part_stays_in_the_file_while_a_rule_names_it():
    changes = [RowChange(**PART, removed=True), RowChange(**ROWS[1])]
    raw = json.dumps(write_house_rules(D6, changes)).encode()
    tables = house_tables(D6, CORE, read_house_rules(raw, D6, CORE).changes)
    assert tables.accessories["house--plating"].retired
    assert list(tables.effects) == ["house--plating-hull"]


@pytest.mark.parametrize(
    ("row", "refusal"),
    [
        (effect("bad", "hull", "1D", part="accessories.cloak"), "effects.house--bad.part: There is no part"),
        (effect("bad", "hul", "1D"), "effects.house--bad.stat: There is no stat “hul”. Did you mean “hull”?"),
        (effect("bad", "space", "1D"), "effects.house--bad.amount: Space is a number, not dice."),
        (effect("bad", "hull", "1000", change="multiply"), "effects.house--bad.amount: A multiplier must be"),
    ],
)
def test_a_bad_rule_is_refused_at_its_cell_and_nothing_loads(editor, row, refusal):
    assert refusal in load(editor, *ROWS, row)
    assert editor.ruleset.draft is None


def test_a_file_may_give_an_effect_to_a_part_that_the_campaign_has(editor):
    load(editor, PART)
    load(editor, ROWS[1])
    assert SENTENCES[0] in words(editor.preview())


def test_they_read_as_sentences_in_the_preview_the_rules_tab_and_the_reference(group, editor):
    load(editor, *ROWS)
    pages = [editor.preview()]
    editor.apply()
    pages.append(group.player.text(f"{group.url}rules/"))
    pages.append(group.player.text(f"/rules/d6/?edition={editor.ruleset.edition_id}"))
    for page in map(words, pages):
        assert [sentence for sentence in SENTENCES if sentence not in page] == []
        assert "accessories.house" not in page


def test_the_reference_has_a_parts_note_and_rules_in_its_row(group, editor):
    load(editor, PART | {"cells": PART["cells"] | {"note": "<Bolted> on"}}, *ROWS[1:])
    editor.apply()
    page = group.player.text(f"/rules/d6/?edition={editor.ruleset.edition_id}")
    row = page.partition('data-row="house--plating"')[2].partition("</tr>")[0]
    assert "&lt;Bolted&gt; on" in row
    assert "Each adds 1D to Hull. Each takes 1 from Space. At most 1 Armor plating." in row


def test_a_changed_rule_is_shown_before_and_after(editor):
    load(editor, *ROWS)
    editor.apply()
    load(editor, effect("plating-hull", "hull", "2D"))
    assert "Rule Armor plating: each adds 1D to Hull Armor plating: each adds 2D to Hull" in words(editor.preview())


@pytest.mark.parametrize(("stat", "change"), [("hull", "Hull 4D → 5D"), ("damage", "Damage 6D, 9D → 7D, 10D")])
def test_the_preview_lists_a_ship_whose_stats_change_at_the_same_price(group, editor, stat, change):
    group.x_wing(group.player)
    load(editor, effect("tough", stat, "1D", part="classes.starfighter"))
    preview = words(editor.preview())
    assert "0 change price 1 changes stats" in preview
    assert change in preview
