import os
import secrets
import subprocess
import sys
from urllib.parse import urlsplit

import psycopg
import pytest


@pytest.fixture
def data_folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def bare_environment(data_folder):
    """For a subprocess on a machine that has no site yet."""
    ours = ("SHIPYARD_", "DATABASE_URL", "DJANGO_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"SHIPYARD_DATA_DIR": str(data_folder)}


@pytest.fixture
def site_environment(bare_environment):
    """The same, with an empty database of its own when the tests run on PostgreSQL."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield bare_environment
        return
    name = f"test_site_{secrets.token_hex(4)}"
    with psycopg.connect(url, dbname="postgres", autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield bare_environment | {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def shipyard(tmp_path):
    def run(*arguments, env, stdin=""):
        command = [sys.executable, "-m", "shipyard", *arguments]
        return subprocess.run(command, env=env, input=stdin, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    return run
