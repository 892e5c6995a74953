"""Jinja draws the builder's sheet and fields, in a fraction of the time that Django's engine takes."""

from functools import cache
from typing import Any

from django.template import Context, Library
from django.template.loader import render_to_string
from django.utils.html import json_script
from django.utils.safestring import SafeString, mark_safe
from jinja2 import Environment

register = Library()


class _KeysFirst(Environment):
    """As in Django's templates. Jinja tries the attribute first, which costs an exception for every key."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        return obj[attribute] if type(obj) is dict and attribute in obj else super().getattr(obj, attribute)


def environment(**options: Any) -> Environment:
    jinja = _KeysFirst(**options)
    jinja.globals.update(json_script=json_script, origin_mark=_origin_mark)
    return jinja


@cache
def _origin_mark(origin: str) -> SafeString:
    return render_to_string("origin.html", {"origin": origin})


@register.simple_tag(takes_context=True)
def include_jinja(context: Context, name: str, **more: Any) -> SafeString:
    values: dict[Any, Any] = context.flatten() | more
    return mark_safe(render_to_string(name, values, using="jinja2"))
