import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

TESTS = Path(__file__).parent.parent
RELEASES = sorted(path.parent for path in TESTS.glob("releases/*/site.sqlite3"))
# It has seven ships and no portrait.
FIRST_SITE = TESTS / "releases/0.1.0/site.sqlite3"


def query(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def user_data(path):
    def plain(cell):
        return json.dumps(json.loads(cell), sort_keys=True) if str(cell).startswith(("{", "[")) else str(cell)

    tables = query(path, "SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB 'designs_*'")
    return {
        name: sorted(list(map(plain, row)) for row in query(path, f"SELECT * FROM {name}"))
        for (name,) in [*tables, ("accounts_user",)]
    }


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_releases_site_opens_whole(shipyard, site_environment, release):
    assert shipyard("restore", str(release / "site.sqlite3"), env=site_environment).stderr == ""
    environment = site_environment | {"DJANGO_SETTINGS_MODULE": "shipyard.settings"}
    command = [sys.executable, "-m", "tests.releases.reopen", str(release)]
    done = subprocess.run(command, env=environment, cwd=TESTS.parent, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_an_upgrade_copies_first_and_a_backup_restores_every_row(
    shipyard, bare_environment, site_environment, data_folder, tmp_path, release
):
    (old := tmp_path / "old").mkdir()
    shutil.copy(release / "site.sqlite3", old / "shipyard.sqlite3")
    [(ships,)] = query(old / "shipyard.sqlite3", "SELECT count(*) FROM designs_design")
    # Even the newest release must have something to migrate, and no migration depends on this one.
    for statement in ("DROP TABLE django_session", "DELETE FROM django_migrations WHERE app = 'sessions'"):
        query(old / "shipyard.sqlite3", statement)
    on_sqlite = bare_environment | {"SHIPYARD_DATA_DIR": str(old)}
    assert "A copy of it is at" in shipyard("manage", "migrate", env=on_sqlite).stdout
    [copy] = old.glob("backups/before-upgrade-*")
    assert not query(copy, "SELECT 1 FROM sqlite_master WHERE name = 'django_session'")

    assert shipyard("restore", str(copy), env=site_environment).returncode == 0
    assert (data_folder / "secret-key").read_text() == (old / "secret-key").read_text()
    assert "--replace" in shipyard("restore", str(copy), env=site_environment).stderr
    assert shipyard("restore", "--replace", str(copy), env=site_environment).returncode == 0
    assert shipyard("backup", "again", env=site_environment).returncode == 0
    [replaced] = data_folder.glob("backups/before-restore-*")
    made = user_data(old / "shipyard.sqlite3")
    assert len(made["designs_design"]) == ships >= 7
    assert user_data(tmp_path / "again") == user_data(replaced) == made


@pytest.mark.slow
def test_a_portrait_comes_through_a_restore_and_a_backup(shipyard, bare_environment, site_environment, tmp_path):
    (old := tmp_path / "old").mkdir()
    database = shutil.copy(FIRST_SITE, old / "shipyard.sqlite3")
    shipyard("manage", "migrate", env=bare_environment | {"SHIPYARD_DATA_DIR": str(old)})
    query(
        database,
        "INSERT INTO designs_portrait (design_id, digest, sheet_image, card_image) "
        "SELECT id, 'digest', x'00ff5c', x'8000' FROM designs_design LIMIT 1",
    )
    assert shipyard("restore", str(database), env=site_environment).returncode == 0
    assert shipyard("backup", "again", env=site_environment).returncode == 0
    images = query(tmp_path / "again", "SELECT sheet_image, card_image FROM designs_portrait")
    assert images == [(b"\x00\xff\x5c", b"\x80\x00")]


@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "is damaged"),
        (lambda path: path.write_bytes(b""), "not Shipyard's"),
        (
            lambda path: query(path, "INSERT INTO django_migrations VALUES (999, 'designs', '0999', '2100-01-01')"),
            "later release",
        ),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_is_made(
    shipyard, bare_environment, data_folder, tmp_path, corrupt, message
):
    corrupt(Path(shutil.copy(FIRST_SITE, tmp_path / "bad")))
    done = shipyard("restore", "bad", env=bare_environment)
    assert (done.returncode, message in done.stderr) == (1, True), done.stderr
    assert not (data_folder / "shipyard.sqlite3").exists()


def test_a_backup_overwrites_nothing(shipyard, bare_environment, tmp_path):
    (tmp_path / "taken").write_text("mine")
    assert "already there" in shipyard("backup", "taken", env=bare_environment).stderr
    assert (tmp_path / "taken").read_text() == "mine"


@pytest.mark.slow
@pytest.mark.parametrize(
    "corrupt",
    [
        lambda path: path.write_bytes(b"damaged " * 2000),
        lambda path: query(path, "INSERT INTO django_migrations VALUES (999, 'designs', '0999', '2100-01-01')"),
    ],
    ids=["damaged", "later"],
)
def test_a_database_that_cannot_be_used_is_set_aside_by_a_restore(shipyard, bare_environment, data_folder, corrupt):
    data_folder.mkdir()
    corrupt(live := Path(shutil.copy(backup := FIRST_SITE, data_folder / "shipyard.sqlite3")))
    assert "--replace" in shipyard("restore", str(backup), env=bare_environment).stderr
    assert shipyard("restore", "--replace", str(backup), env=bare_environment).returncode == 0
    assert query(live, "SELECT count(*) FROM designs_design") == [(7,)]
    assert not query(live, "SELECT 1 FROM django_migrations WHERE name = '0999'")
    assert list(data_folder.glob("backups/before-restore-*.sqlite3"))
