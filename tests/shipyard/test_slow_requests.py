from concurrent.futures import ThreadPoolExecutor
from time import sleep
from uuid import uuid4

import pytest

from shipyard.limits import slow_requests as slow_requests
from shipyard.limits.rates import RateLimited
from shipyard.limits.slow_requests import SlowRequestQueue, slow_request_queue
from tests.builder_tab import Tab
from tests.designs.access.routes import BLOCK


def test_requests_wait_their_turn_and_those_past_a_cap_are_refused():
    queue = SlowRequestQueue()
    served = []

    def ask(visitor):
        with queue.turn(visitor):
            served.append(visitor)

    def line_up(*visitors):
        wanted = len(queue.visitors) + len(visitors)
        asked = [pool.submit(ask, visitor) for visitor in visitors]
        while len(queue.visitors) < wanted and not any(each.done() for each in asked):
            sleep(0.001)

    with ThreadPoolExecutor(4) as pool, queue.turn("han"):
        line_up("han", "han")
        with pytest.raises(RateLimited):
            ask("han")
        line_up("leia", "luke")
        with pytest.raises(RateLimited):
            ask("lando")
        assert served == []
    assert sorted(served) == ["han", "han", "leia", "luke"]
    assert queue.visitors == []


def test_while_a_slow_request_runs_edits_pass_and_other_slow_ones_are_told_to_retry(client, db, monkeypatch):
    monkeypatch.setattr(slow_requests, "MAX_WAIT_SECONDS", 0)
    with slow_request_queue.turn("someone else"):
        assert Tab(client, "/build/d6/").edit(name="Quick").outcome == "saved"
        assert client.get("/import/").status_code == 200
        assert client.get("/compare/d6/").status_code == 200
        assert client.get(f"/fleets/{uuid4()}/print/").status_code == 404
        assert client.get(f"/ships/{uuid4()}/portrait/").status_code == 404
        assert client.post(f"/ships/{uuid4()}/portrait/").status_code == 429
        refused = client.post("/api/v1/import", BLOCK, "text/plain")
    assert (refused.status_code, refused["Retry-After"]) == (429, "5")
    assert client.post("/api/v1/import", BLOCK, "text/plain").status_code == 200


def test_a_request_that_fails_gives_up_its_turn(client, db):
    assert client.post("/build/no-such-system/fixes/").status_code == 404
    assert slow_request_queue.visitors == []
