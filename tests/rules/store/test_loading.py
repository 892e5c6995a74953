import pytest

from rules.engine.snapshots import content_hash, snapshot
from rules.shipped import shipped_tables
from rules.store import loading
from rules.store.editions import core_edition_id, core_edition_ids, core_tables
from rules.systems import SYSTEMS
from tests.rules.store.editing import add, edit, rows

pytestmark = pytest.mark.django_db
D6 = SYSTEMS["d6"]


def next_version(table, key, **cells):
    """The shipped D6 tables with one row corrected, or added."""
    content = shipped_tables(D6).model_dump(mode="json")
    by_key = {row["key"]: row for row in content[table]}
    by_key[key] = by_key.get(key, {"key": key}) | cells
    return D6.tables_type.model_validate(content | {table: list(by_key.values())})


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))
def test_a_new_site_has_exactly_the_shipped_tables(system):
    assert core_edition_id(system) == content_hash(snapshot(system, shipped_tables(system)))


def test_reloading_keeps_edits_house_rows_order_and_retirement(admin_client):
    edit(admin_client, "d6", "weapons", "laser", price="1,250")
    edit(admin_client, "d6", "bays", "walker", retired="on", position="1")
    add(admin_client, "d6", "bays", name="Stable", price="300")
    editions = core_edition_ids()
    loading.load_shipped_tables()
    assert core_edition_ids() == editions


def test_an_upgrade_adds_new_rows_beside_house_rows(admin_client):
    add(admin_client, "d6", "bays", name="Stable", price="300")
    loading.load_tables(D6, next_version("bays", "stable", name="Stable", origin="source", price=400))
    bays = core_tables(D6).bays
    assert (bays["house-stable"].price, bays["stable"].price, bays["stable"].origin) == (300, 400, "source")
    assert edit(admin_client, "d6", "bays", "house-stable", price="350") == {}


def test_an_upgrade_corrects_untouched_cells_and_keeps_edited_ones(admin_client):
    edit(admin_client, "d6", "weapons", "laser", price="1,250", retired="on")
    loading.load_tables(D6, next_version("weapons", "laser", price=900, gunners=3))
    laser = core_tables(D6).weapons["laser"]
    assert (laser.price, laser.gunners, laser.origin, laser.retired) == (1250, 3, "house", True)


def test_an_upgrade_can_replace_a_placeholder():
    loading.load_tables(D6, next_version("accessories", "comm", price=650, origin="source"))
    comm = core_tables(D6).accessories["comm"]
    assert (comm.price, comm.origin) == (650, "source")


def test_an_edit_that_an_upgrade_agrees_with_is_no_longer_a_house_rule(admin_client):
    edit(admin_client, "d6", "accessories", "comm", price="650")
    loading.load_tables(D6, next_version("accessories", "comm", price=650, origin="source"))
    assert core_tables(D6).accessories["comm"].origin == "source"


def test_an_upgrade_copes_with_a_dropped_column():
    walker = rows("d6", "bays").get(key="walker")
    rows("d6", "bays").filter(key="walker").update(shipped=walker.shipped | {"doors": 2})
    loading.load_tables(D6, next_version("bays", "walker", price=9000))
    assert core_tables(D6).bays["walker"].price == 9000


def test_an_upgrade_that_clashes_with_an_edit_changes_nothing_and_says_why(admin_client, monkeypatch, caplog):
    edit(admin_client, "d6", "weapons", "laser", max_damage="2D")
    editions = core_edition_ids()
    clashing = next_version("weapons", "laser", min_damage="3D")
    monkeypatch.setattr(loading, "shipped_tables", lambda system: clashing if system is D6 else shipped_tables(system))
    loading.load_shipped_tables()
    assert core_edition_ids() == editions
    assert rows("d6", "weapons").get(key="laser").min_damage == "1D"
    assert "weapons.laser.max_damage" in caplog.text
