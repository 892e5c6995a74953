import pytest
from django.db import OperationalError, connection

from rules.models import CoreEdition

pytestmark = pytest.mark.django_db


def test_a_ready_site_says_ok(client):
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (200, "ok\n")
    assert "no-store" in response["Cache-Control"]


def test_a_site_that_lacks_a_system_is_not_ready(client):
    CoreEdition.objects.filter(system="exalted").delete()
    assert client.get("/healthz").status_code == 503


def test_a_site_whose_database_fails_is_not_ready(client):
    def fail(*_):
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert client.get("/healthz").status_code == 503
