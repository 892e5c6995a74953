"""Slow requests take turns within a worker, so that edits and taps always find a thread and the processor."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from django.conf import settings

from shipyard.limits.rates import RateLimited

# Running or waiting. Each holds one of the eight threads that `shipyard serve` gives a worker.
MAX_IN_FLIGHT = 5
MAX_IN_FLIGHT_PER_VISITOR = 3
MAX_WAIT_SECONDS = 30
_RETRY_SECONDS = 5


class SlowRequestQueue:
    def __init__(self) -> None:
        self.visitors: list[str] = []
        self._visitors_lock = Lock()
        # One at a time: under the GIL, two would finish no sooner and would slow everything else more.
        self._running = Lock()

    @contextmanager
    def turn(self, visitor: str) -> Iterator[None]:
        """Waits until the request may run. Raises RateLimited if the queue is full or doesn't move."""
        with self._reserve_place(visitor):
            if not self._running.acquire(timeout=MAX_WAIT_SECONDS):
                raise RateLimited("slow requests at once", _RETRY_SECONDS)
            try:
                yield
            finally:
                self._running.release()

    @contextmanager
    def _reserve_place(self, visitor: str) -> Iterator[None]:
        with self._visitors_lock:
            max_for_visitor = MAX_IN_FLIGHT_PER_VISITOR * settings.RATE_FACTOR
            if len(self.visitors) >= MAX_IN_FLIGHT or self.visitors.count(visitor) >= max_for_visitor:
                raise RateLimited("slow requests at once", _RETRY_SECONDS)
            self.visitors.append(visitor)
        try:
            yield
        finally:
            with self._visitors_lock:
                self.visitors.remove(visitor)


slow_request_queue = SlowRequestQueue()
