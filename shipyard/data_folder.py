"""Where a site keeps its secret key, its SQLite database and its collected static files."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("SHIPYARD_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("shipyard", appauthor=False)


def sqlite_file() -> Path:
    return data_folder() / "shipyard.sqlite3"


def stored_secret_key() -> str:
    path = data_folder() / "secret-key"
    if not path.exists() or not path.stat().st_size:
        store_secret_key(secrets.token_urlsafe(50))
    return path.read_text().strip()


def store_secret_key(key: str) -> None:
    path = data_folder() / "secret-key"
    path.touch(mode=0o600)
    path.write_text(key)
