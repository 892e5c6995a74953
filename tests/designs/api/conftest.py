import json

import pytest
from django.test import Client

from shipyard.accounts.tokens import issue_token


class ApiClient:
    """Calls the API with a person's token, and no cookies."""

    def __init__(self, user):
        self.user = user
        token = issue_token(user, f"Test {user.api_tokens.count()}")
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})

    def send(self, method, path, body=""):
        body = body if isinstance(body, str | bytes) else json.dumps(body)
        return self.client.generic(method, f"/api/v1/{path}", body, "application/json")

    def expect(self, status, method, path, body=""):
        response = self.send(method, path, body)
        assert response.status_code == status, response.text[:1000]
        return response.json() if response.content else None

    def create(self, file, **more):
        return self.expect(201, "POST", "ships", {"file": file, **more})

    def read(self, ship):
        return self.expect(200, "GET", f"ships/{ship['id']}")

    def put(self, ship, status=200, **changes):
        return self.expect(status, "PUT", f"ships/{ship['id']}", ship | changes)


@pytest.fixture
def api_client_for():
    return lambda person: ApiClient(person.user)


@pytest.fixture
def api(group):
    return ApiClient(group.player.user)
