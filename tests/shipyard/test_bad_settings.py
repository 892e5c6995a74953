"""A host's mistakes get a sentence, never a traceback."""

import json
import socket

import pytest

from tests.support import EXAMPLES

SERVE = ("serve", "--port", "0")


@pytest.fixture
def refusal(shipyard, bare_environment):
    def run(command, status=1, **variables):
        done = shipyard(*command, env=bare_environment | variables, stdin=json.dumps(EXAMPLES["d6-x-wing"]["ship"]))
        assert (done.returncode, done.stdout) == (status, "")
        assert "Traceback" not in done.stderr
        return done.stderr

    return run


@pytest.mark.parametrize(
    ("command", "status", "url"),
    [
        (SERVE, 1, "gm:hunter2@localhost/ships"),
        (("manage", "migrate"), 1, "postgres://gm:hunter2@localhost:port/ships"),
        (("evaluate", "-"), 2, "postgres://gm:hunter2@localhost"),
    ],
)
def test_a_malformed_database_url_is_explained_without_its_password(refusal, command, status, url):
    message = refusal(command, status, DATABASE_URL=url)
    assert "DATABASE_URL must look like" in message
    assert "hunter2" not in message


def test_an_unreachable_database_is_named(refusal):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        message = refusal(SERVE, DATABASE_URL=f"postgres://gm@127.0.0.1:{port}/ships")
    assert "Can't use the database that DATABASE_URL names" in message


def test_a_port_in_use_is_refused(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Can't listen on 127.0.0.1:{port}" in refusal(("serve", "--port", str(port)))


def test_a_data_folder_that_cannot_be_made_is_named(refusal, data_folder):
    data_folder.touch()
    assert "Can't use the data folder" in refusal(SERVE)


@pytest.mark.parametrize("url", ["gm:hunter2@mail.example.com", "smtp://gm:hunter2@mail.example.com:port", "smtp://"])
def test_a_malformed_email_url_is_explained_without_its_password(refusal, url):
    message = refusal(SERVE, SHIPYARD_EMAIL_URL=url)
    assert "SHIPYARD_EMAIL_URL must look like" in message
    assert "hunter2" not in message


def test_mail_is_refused_on_a_site_that_answers_to_any_name(refusal):
    message = refusal(SERVE, SHIPYARD_EMAIL_URL="smtp://mail.example.com", SHIPYARD_ALLOWED_HOSTS="*")
    assert "needs SHIPYARD_ALLOWED_HOSTS" in message
