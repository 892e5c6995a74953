"""A backup is a SQLite database, whichever database it came from, so later releases open it by migrating it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection
from django.utils import timezone

from shipyard.accounts.models import User
from shipyard.data_folder import sqlite_file, store_secret_key
from shipyard.maintenance.databases import applied_and_known_migrations, attach_sqlite, replace_rows

_KEY_TABLE = "backup_secret_key"


def dated_path(prefix: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{prefix}-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3"


def back_up(path: Path) -> None:
    if path.exists():
        raise CommandError(f"{path} is already there. Name a new file.")
    if not path.parent.is_dir():
        raise CommandError(f"There is no folder {path.parent}.")
    applied, known = applied_and_known_migrations(DEFAULT_DB_ALIAS)
    if not applied:
        raise CommandError(
            "There is no site here to back up. Set SHIPYARD_DATA_DIR and DATABASE_URL as for the server."
        )
    if connection.vendor != "sqlite" and applied != known:
        raise CommandError("This database is of another release. Back it up with that release, or with pg_dump.")
    # Written to a temporary folder and then moved, so that a half-written backup never appears.
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "draft")
        if connection.vendor == "sqlite":
            connection.cursor().execute("VACUUM INTO %s", [str(draft)])
        else:
            with attach_sqlite(draft) as alias:
                call_command("migrate", database=alias, verbosity=0)
                replace_rows(DEFAULT_DB_ALIAS, alias)
        with closing(sqlite3.connect(draft)) as backup, backup:
            backup.execute(f"DROP TABLE IF EXISTS {_KEY_TABLE}")
            backup.execute(f"CREATE TABLE {_KEY_TABLE} AS SELECT ? AS key", [settings.SECRET_KEY])
        draft.chmod(0o600)
        draft.rename(path)


def restore(path: Path, *, replace: bool) -> Path | None:
    """Returns the path of the backup made of the replaced site, if there was one."""
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        working = Path(folder, "working")
        key = _copy_and_verify(path, working)
        with attach_sqlite(working) as alias:
            applied, known = applied_and_known_migrations(alias)
            if ("designs", "0001_initial") not in applied:
                raise CommandError(f"{path} is a SQLite database, but not Shipyard's.")
            if applied - known:
                raise CommandError(f"{path} is from a later release. Upgrade Shipyard first.")
            call_command("migrate", database=alias, verbosity=0)
            before = _preserve_current_site(replace=replace)
            call_command("migrate", verbosity=0)
            replace_rows(alias, DEFAULT_DB_ALIAS)
    # Brings the rule tables up to this release's.
    call_command("migrate", verbosity=0)
    if key and not os.environ.get("SHIPYARD_SECRET_KEY"):
        store_secret_key(key)
    return before


def _preserve_current_site(*, replace: bool) -> Path | None:
    """Backs up the current site, if there is one, and returns the backup's path."""
    try:
        applied, known = applied_and_known_migrations(DEFAULT_DB_ALIAS)
        is_usable = applied <= known and _passes_integrity_check()
        if is_usable and not (("accounts", "0001_initial") in applied and User.objects.exists()):
            return None
    except DatabaseError:
        if connection.vendor != "sqlite":
            raise
        is_usable = False
    if not replace:
        raise CommandError(
            "There is a site here already. Add --replace to keep a copy of it and put this in its place."
        )
    before = dated_path("before-restore")
    if is_usable:
        if connection.vendor != "sqlite":
            call_command("migrate", verbosity=0)
        back_up(before)
    elif connection.vendor == "sqlite":
        # It is damaged, or a later release's, so its files are moved aside as they are.
        connection.close()
        for file in sqlite_file().parent.glob(f"{sqlite_file().name}*"):
            file.rename(f"{before}{file.name.removeprefix(sqlite_file().name)}")
    else:
        raise CommandError("This database is a later release's. Restore into a new, empty one.")
    return before


def _passes_integrity_check() -> bool:
    if connection.vendor != "sqlite":
        return True
    result: str = connection.cursor().execute("PRAGMA integrity_check(1)").fetchone()[0]
    return result == "ok"


def _copy_and_verify(path: Path, working: Path) -> str:
    """Copies the backup to `working`, checks it, and returns its secret key if it has one."""
    if not path.is_file():
        raise CommandError(f"There is no file {path}.")
    try:
        with (
            closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source,
            closing(sqlite3.connect(working)) as copy,
        ):
            source.backup(copy)
            if (result := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(result)
            has_key = copy.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [_KEY_TABLE]).fetchone()
            return str(copy.execute(f"SELECT key FROM {_KEY_TABLE}").fetchone()[0]) if has_key else ""
    except sqlite3.DatabaseError as failure:
        raise CommandError(f"{path} is not a Shipyard backup, or is damaged: {failure}.") from None
