import pytest

from designs.models import Design
from designs.services import ship_actions
from rules.models import Edition
from tests.builder_tab import X_WING, Tab
from tests.support import EXAMPLES, ship_file

FIGHTER = EXAMPLES["d6-x-wing"]["ship"]
MULE = ship_file("d6", ship_class="transport", cargo_tons=100, hull="4D")


def with_expensive_lasers(file):
    """The X-wing's 9D of lasers at 2,000 a die instead of 1,000."""
    next(row for row in file["edition"]["tables"]["weapons"] if row["key"] == "laser")["price"] = "2000"
    return file


def laser_line(ship):
    return next(line["amount"] for line in ship["sheet"]["lines"] if line["field"] == "weapons.0")


def test_a_ship_is_created_read_changed_and_trashed(api, group):
    made = api.create(FIGHTER, notes="Hers\r\nnow", tags=["Rebel", " act  2", "rebel"])
    assert (made["total"], made["version"], made["notes"]) == (193_957, 1, "Hers\nnow")
    assert (made["tags"], made["owner"], made["campaign"]) == (["act 2", "rebel"], "player", None)
    assert api.read(made) == made

    changed = api.expect(200, "PUT", f"ships/{made['id']}", {"version": 1, "file": MULE})
    assert (changed["total"], changed["version"], changed["tags"]) == (9_900, 2, ["act 2", "rebel"])
    assert "9,900" in group.player.text("/ships/")

    api.expect(204, "DELETE", f"ships/{made['id']}?version=2")
    assert "in your trash" in api.expect(404, "GET", f"ships/{made['id']}")["detail"]
    api.put(changed, 404)
    assert api.expect(200, "GET", "ships")["count"] == 0
    group.player.post(f"/ships/{made['id']}/restore/")
    assert api.read(made)["total"] == 9_900


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_round_trips_and_survives_its_first_edit_in_the_builder(api, group, name):
    example = EXAMPLES[name]
    made = api.create(example["ship"])
    assert (made["total"], made["legal"]) == (example["expected"]["total"], not example["expected"]["errors"])
    assert made["set_aside"] == []
    assert api.put(made) == made
    assert api.expect(200, "POST", "evaluate", made["file"]) == made["sheet"]

    assert Tab(group.player.client, made["url"]).edit(name="Renamed").outcome == "saved"
    edited = api.read(made)
    assert (edited["name"], edited["total"]) == ("Renamed", made["total"])
    assert (edited["sheet"]["figures"], edited["legal"]) == (made["sheet"]["figures"], made["legal"])


def test_the_builder_keeps_every_optional_property(api, group):
    weapon = {"id": "Main_1", "label": "“Bess” <b>", "type": "laser", "count": 0, "linked": 4, "fire_arc": "Turret"}
    spec = {"role": "None", "length": 12.5, "carried_crew": 0, "atmospheric": False, "cargo_tons": 0.000125}
    spec |= {"ship_class": "transport", "weapons": [weapon], "custom": [{"id": "c", "label": "Bar", "cost": 0}]}
    file = {"format": 1, "system": "d6", "budget": 0, "market_price": 10**30, "rulings": {"mass_floor": 0}}
    made = api.create(file | {"spec": spec})
    Tab(group.player.client, made["url"]).edit(name="Mule")
    assert Design.objects.get().file == file | {"name": "Mule", "spec": spec}


def test_a_row_without_an_id_does_not_merge_with_another_in_the_builder(api, group):
    rows = [{"id": "row-2", "cost": 100}, {"cost": 20}, {"id": "__row__", "cost": 3}]
    made = api.create(ship_file("d6", ship_class="transport", custom=rows))
    Tab(group.player.client, made["url"]).edit(name="Mule")
    assert [row["cost"] for row in api.read(made)["file"]["spec"]["custom"]] == [100, 20, 3]


def test_a_number_finer_than_the_builder_holds_is_rounded_and_said(api):
    made = api.create(ship_file("d6", ship_class="transport", cargo_tons=0.1 + 0.2))
    assert made["file"]["spec"]["cargo_tons"] == 0.3
    assert [fault["field"] for fault in made["set_aside"]] == ["file.spec.cargo_tons"]


def test_a_stale_version_changes_nothing_and_gives_the_current_one(api, group):
    made = api.create(FIGHTER)
    Tab(group.player.client, made["url"]).edit(name="Theirs")
    assert api.put(made, 409, file=MULE)["version"] == 2
    assert api.expect(409, "DELETE", f"ships/{made['id']}?version=1")["version"] == 2
    assert api.read(made)["name"] == "Theirs"


@pytest.mark.parametrize("query", ["", "?version=", "?version=one", "?version=-1", f"?version={'9' * 5000}"])
def test_trashing_needs_a_version(api, query):
    refusal = api.expect(422, "DELETE", f"ships/{api.create(MULE)['id']}{query}")
    assert refusal["errors"][0]["field"] == "version"


def test_an_open_builder_tab_does_not_overwrite_an_api_client(api, group):
    tab = Tab(group.player.client, "/build/d6/")
    tab.edit(X_WING)
    api.put(api.read({"id": tab.ship}), file=MULE)
    assert tab.edit(name="Late").outcome == "conflict"


def test_changing_only_the_notes_leaves_the_builder_and_its_half_typed_field_alone(api, group):
    tab = Tab(group.player.client, "/build/d6/")
    tab.edit(X_WING)
    tab.edit(hull="lots")
    read = api.read({"id": tab.ship})
    api.put(read, notes="New")
    assert ["hull", "lots"] in Design.objects.get().draft
    api.expect(409, "PUT", f"ships/{tab.ship}", {"version": read["version"], "file": read["file"], "notes": "Other"})
    assert tab.edit(hull="4D").outcome == "saved"


def test_notes_changed_on_the_site_are_not_written_over(api):
    made = api.create(MULE, notes="Old")
    ship_actions.set_notes_and_tags(Design.objects.get(), notes="Newer", tags=[], by=api.user)
    assert api.put(made, 409, file=FIGHTER)["errors"][0]["field"] == "notes_version"
    assert (api.read(made)["notes"], api.read(made)["total"]) == ("Newer", 9_900)


def test_an_embedded_edition_is_stored_apart_from_the_file_and_survives_a_change(api, group):
    editions = Edition.objects.count()
    made = api.create(with_expensive_lasers(api.create(FIGHTER)["file"]))
    assert (laser_line(made), Edition.objects.count()) == (36_000, editions + 1)
    assert not any("edition" in design.file for design in Design.objects.all())
    assert laser_line(api.put(made, file=FIGHTER | {"name": "Same tables"})) == 36_000
    assert Tab(group.player.client, made["url"]).edit(name="Still").total == made["total"]


def test_changing_the_edition_is_a_revision_of_its_own(api):
    made = api.create(FIGHTER)
    assert laser_line(api.put(made, file=with_expensive_lasers(made["file"]))) == 36_000
    assert Design.objects.get().revisions.get(number=1).total == "193957"


def test_a_refused_ship_leaves_no_edition_behind(api):
    file = with_expensive_lasers(api.create(FIGHTER)["file"])
    editions = Edition.objects.count()
    api.expect(422, "POST", "ships", {"file": file | {"spec": {"ship_class": "barge"}}})
    assert Edition.objects.count() == editions


def test_the_tables_can_be_left_out_of_the_answer(api):
    assert "edition" not in api.expect(200, "GET", f"ships/{api.create(MULE)['id']}?edition=false")["file"]


def test_a_read_only_property_that_was_changed_is_named(api):
    answer = api.put(api.create(MULE), name="Other", hidden=True)
    assert [fault["field"] for fault in answer["set_aside"]] == ["name", "hidden"]
    assert (answer["name"], answer["hidden"]) == ("Test", False)


def test_pages_hold_every_ship_once_even_if_they_are_edited_on_the_way(api):
    made = [api.create(MULE)["id"] for _ in range(5)]
    seen = []
    path = "ships?page_size=2"
    while path:
        page = api.expect(200, "GET", path.removeprefix("http://testserver/api/v1/"))
        for ship in page["results"]:
            seen.append(api.put(api.read(ship), file=FIGHTER)["id"])
        path = page["next"]
    assert (seen, page["count"]) == (made, 5)
    assert api.expect(200, "GET", "ships?page=99")["results"] == []


@pytest.mark.parametrize("path", ["ships", "campaigns", "campaigns/{}/ships"])
def test_a_list_runs_few_queries_and_writes_nothing(api, group, django_assert_max_num_queries, path):
    for _ in range(6):
        api.create(MULE, campaign=str(group.campaign.id))
    with django_assert_max_num_queries(4) as ran:
        api.expect(200, "GET", path.format(group.campaign.id))
    assert all(query["sql"].startswith("SELECT") for query in ran)


def test_a_files_own_notes_and_tags_are_used_unless_the_body_has_others(api):
    made = api.create(MULE | {"notes": "In the file", "tags": ["Old"]}, tags=["new"])
    assert (made["notes"], made["tags"], "notes" in made["file"]) == ("In the file", ["new"], False)
    changed = api.expect(200, "PUT", f"ships/{made['id']}", {"version": 1, "file": MULE | {"tags": ["Old"]}})
    assert (changed["notes"], changed["tags"]) == ("In the file", ["old"])
