import json
from codecs import BOM_UTF8

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from designs.services.campaigns import create_campaign
from tests.designs.house_rules.prices import DEAR_LASER
from tests.gaming_group import stored_design
from tests.house_edits import HouseRulesEditor
from tests.html_forms import words

LASER = {"table": "weapons", "key": "laser", "cells": {"price": 2000}}


def file_of(*changes, **more):
    return json.dumps({"format": 1, "system": "d6", "house_rules": changes} | more).encode()


def load(editor, raw):
    return words(editor.gm.post(f"{editor.url}load/", file=SimpleUploadedFile("rules.json", raw)))


def test_another_campaign_gets_the_very_same_edition(group, editor):
    editor.change("weapons", "laser", price="2000", note="Tibanna is scarce – ÆØ")
    editor.change("weapons", "ion", use="banned")
    editor.change("constants", "small_particle_share", value="1/3")
    editor.change("switches", "sensor_dice", value="highest")
    editor.add("weapons", like="torpedo", name="Seismic charges")
    editor.apply()
    download = group.viewer.client.get(f"{editor.url}download/")
    edition_id = editor.ruleset.edition_id
    assert download["Content-Disposition"] == 'attachment; filename="outer-rim-d6-house-rules.json"'

    group.campaign = create_campaign(name="Core Worlds", owner=group.stranger.user).campaign
    group.url = group.campaign.get_absolute_url()
    other = HouseRulesEditor(group, gm=group.stranger)
    load(other, download.content)
    assert other.ruleset.edition_id != edition_id
    other.apply()
    assert other.ruleset.edition_id == edition_id


@pytest.mark.parametrize(
    "raw",
    [
        BOM_UTF8 + file_of(LASER),
        file_of(LASER).decode().encode("utf-16"),
        file_of(LASER | {"cells": {"price": "2,000"}}),
    ],
    ids=["byte-order mark", "utf-16", "typed price"],
)
def test_a_file_that_was_edited_by_hand_reads_the_same(group, editor, raw):
    load(editor, raw)
    editor.apply()
    assert int(stored_design(group.x_wing(group.player)).total) == DEAR_LASER


def test_a_file_joins_the_draft_and_names_what_this_site_lacks(editor):
    editor.change("weapons", "laser", price="5", max_damage="6D")
    page = load(editor, file_of(LASER, {"table": "weapons", "key": "house-railgun", "cells": {"price": 1}}))
    assert "lack them: “house-railgun” in weapons" in page
    assert editor.ruleset.draft["changes"] == [LASER | {"cells": {"price": "2000", "max_damage": "6D"}}]


def test_a_file_that_clashes_with_core_waits_to_be_fixed(editor):
    assert "Fix Laser cannons" in load(editor, file_of(LASER | {"cells": {"min_damage": "8D"}}))
    editor.gm.post(f"{editor.url}preview/", version=editor.ruleset.version)
    assert editor.ruleset.changes == []


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b"name,price", "not valid JSON"),
        (b"[" * 100_000, "nested"),
        (b" " * (2**20 + 1), "1 MB"),
        (b'{"format": 1, "system": "d6", "spec": {}}', "This is a ship"),
        (file_of(LASER, system="exalted"), "are for Exalted"),
        (file_of(LASER, format=2), "format"),
        (file_of(LASER, LASER), "in the file twice"),
        (file_of(LASER | {"cells": {"price": -1}}), "weapons.laser.price"),
        (file_of(LASER | {"cells": {"price": [1]}}), "text or a number"),
        (file_of({"table": "constants", "key": "cargo_price", "banned": True}), "the formulas name them"),
        (file_of({"table": "weapons", "key": "house--gun", "cells": {"name": "Gun"}}), "weapons.house--gun"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_refused_whole_with_its_cause(editor, raw, message):
    page = load(editor, raw)
    assert "Nothing was loaded" in page
    assert message in page
    assert editor.ruleset.draft is None
