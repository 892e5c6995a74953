"""The WSGI application that `shipyard serve` runs. It reads each request's body before Django does."""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import InputStream, StartResponse, WSGIEnvironment

from django.conf import settings
from django.utils.http import parse_header_parameters

from rules.engine.values import MAX_BYTES
from shipyard.wsgi import application as site

_MAX_MEGABYTES_DISCARDED = 128


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
        return site(environ, start_response)
    stream = environ["wsgi.input"]
    boundary = _multipart_boundary(environ)
    limit = settings.MAX_MULTIPART_BYTES if boundary else MAX_BYTES
    stated_length = environ.get("CONTENT_LENGTH")
    # Read here, because Django takes a chunked body, which has no stated length, for an empty one, and so that a
    # slow sender doesn't hold a place in the queue for slow requests.
    if int(stated_length or 0) <= limit:
        # One byte past the limit is enough to have it refused.
        body = stream.read(int(stated_length or limit + 1))
        # Django would pass on the files that came before the break, as if they were all.
        is_truncated = boundary and len(body) <= limit and f"--{boundary}--".encode() not in body
        if is_truncated or len(body) < int(stated_length or 0):
            start_response("400 Bad Request", [("Content-Type", "text/plain; charset=utf-8")])
            return [b"The upload broke off, so nothing was changed. Send it again.\n"]
        environ |= {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}
    response = site(environ, start_response)
    expects_continue = "HTTP_EXPECT" in environ and stated_length
    if int(environ["CONTENT_LENGTH"]) > limit and not expects_continue:
        _discard(stream)
    return response


def _multipart_boundary(environ: WSGIEnvironment) -> str | None:
    kind, parameters = parse_header_parameters(environ.get("CONTENT_TYPE", ""))
    return parameters.get("boundary") if kind == "multipart/form-data" else None


def _discard(stream: InputStream) -> None:
    """Many clients read no answer until they have sent everything, and would see a broken pipe, not the refusal."""
    for _ in range(_MAX_MEGABYTES_DISCARDED):
        if not stream.read(2**20):
            return
