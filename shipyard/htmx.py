from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For type checks: django-htmx's middleware adds `htmx` to every request."""

    htmx: HtmxDetails
