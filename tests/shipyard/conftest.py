import os
import subprocess
import sys

import pytest

from tests import live_site


@pytest.fixture
def data_folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def bare_environment(data_folder):
    return live_site.bare_environment(data_folder)


@pytest.fixture
def site_environment(bare_environment):
    """With an empty database of its own when the tests run on PostgreSQL."""
    with live_site.empty_database(os.environ.get("DATABASE_URL")) as database:
        yield bare_environment | database


@pytest.fixture
def shipyard(tmp_path):
    def run(*arguments, env, stdin=""):
        command = [sys.executable, "-m", "shipyard", *arguments]
        return subprocess.run(command, env=env, input=stdin, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    return run
