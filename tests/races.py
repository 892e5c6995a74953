"""Two requests at once, in threads. The first is stopped at a chosen point while the second runs."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection
from django.test import Client

TIMEOUT = 30
BEFORE_LOCKS = "before its transaction"
HOLDING_A_LOCK = pytest.param(
    "holding a lock", marks=pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no row locks")
)
at_both_points = pytest.mark.parametrize("point", [BEFORE_LOCKS, HOLDING_A_LOCK])


def in_own_connection(request, wrapper=lambda execute, *query: execute(*query)):
    try:
        with connection.execute_wrapper(wrapper):
            return request()
    finally:
        connection.close()


def someone_waits_for_a_lock():
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")
        return bool(cursor.fetchone())


def race(first, second, point):
    """Returns the first request's response. The test client raises whatever would be a 500, such as a deadlock."""
    stopped = Event()
    resumed = Event()

    def stop_once():
        stopped.set()
        assert resumed.wait(TIMEOUT)

    def wrapper(execute, sql, *rest):
        if point == BEFORE_LOCKS and (connection.in_atomic_block or sql.startswith("BEGIN")):
            stop_once()
        result = execute(sql, *rest)
        if "FOR UPDATE" in sql or "FOR NO KEY UPDATE" in sql:
            stop_once()
        return result

    with ThreadPoolExecutor(2) as pool:
        try:
            stopped_one = pool.submit(in_own_connection, first, wrapper)
            assert stopped.wait(TIMEOUT)
            other = pool.submit(in_own_connection, second)
            while not other.done() and not someone_waits_for_a_lock():
                time.sleep(0.01)
        finally:
            resumed.set()
        other.result()
        return stopped_one.result()


def posting(person, url, **fields):
    client = Client()
    client.cookies.update(person.client.cookies)
    return lambda: client.post(url, fields)
