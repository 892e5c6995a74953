"""Forwards the last `include_jinja` tags to the Django templates that replaced the Jinja ones."""

from typing import Any

from django.template import Context, Library
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from jinja2 import Environment

register = Library()
environment = Environment


@register.simple_tag(takes_context=True)
def include_jinja(context: Context, name: str, **more: Any) -> SafeString:
    values: dict[Any, Any] = context.flatten() | more
    return render_to_string(name.replace(".jinja", ".html"), values)
