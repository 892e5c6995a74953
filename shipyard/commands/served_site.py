"""The site as `shipyard serve` runs it, with care for the request bodies that Django leaves unread."""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import InputStream, StartResponse, WSGIEnvironment

from rules.values import MOST_BYTES
from shipyard.wsgi import application as site

_MOST_MEGABYTES_DISCARDED = 128


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
        return site(environ, start_response)
    stream = environ["wsgi.input"]
    chunked = not environ.get("CONTENT_LENGTH")
    if chunked:
        # Django takes a body of no stated length for empty. One byte past the limit is enough to have it refused.
        body = stream.read(MOST_BYTES + 1)
        environ |= {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}
    response = site(environ, start_response)
    awaits_go_ahead = "HTTP_EXPECT" in environ and not chunked
    if int(environ["CONTENT_LENGTH"]) > MOST_BYTES and not awaits_go_ahead:
        _discard(stream)
    return response


def _discard(stream: InputStream) -> None:
    """Many clients read no answer until they have sent everything, and would see a broken pipe, not the refusal."""
    for _ in range(_MOST_MEGABYTES_DISCARDED):
        if not stream.read(2**20):
            return
