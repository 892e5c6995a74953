"""A pytest plugin: a test fails if one of our templates uses a variable that isn't there.

Django prints nothing for such a variable, or takes it as false, so a misspelt name would otherwise go unseen.
A condition or `|default` may ask after an optional value: a bare name, a key, an index or an attribute of None.
"""

from pathlib import Path

import pytest
from django.conf import settings
from django.template.base import FilterExpression, VariableDoesNotExist
from django.template.defaultfilters import default
from django.template.engine import Engine

_resolve = FilterExpression.resolve
_undefined = []


class _UncallableResult(str):
    """Django gives this very object for a method that needs arguments. It is empty, like the default."""


_UNCALLABLE = _UncallableResult()


def _our_template_name(context):
    template = context.render_context.template
    ours = template and Path(template.origin.name).is_relative_to(settings.TEMPLATES[0]["DIRS"][0])
    return f"{context.template.name} ({template.name})" if ours else None


def _is_optional(failure):
    _, holder = failure.params
    return holder is None or isinstance(holder, type) or hasattr(holder, "__getitem__")


class _WatchedVariable:
    def __init__(self, variable, in_condition):
        self.variable = variable
        self.in_condition = in_condition

    def resolve(self, context):
        try:
            value = self.variable.resolve(context)
        except VariableDoesNotExist as failure:
            if not (self.in_condition and _is_optional(failure)):
                self._report(context)
            raise
        if value is _UNCALLABLE:
            self._report(context)
        return value

    def _report(self, context):
        if name := _our_template_name(context):
            _undefined.append(f"{name}: {self.variable}")


def _watched_resolve(expression, context, ignore_failures=False):
    if not expression.is_var:
        return _resolve(expression, context, ignore_failures)
    # A copy, since the live server's threads share one parsed template.
    watched = object.__new__(FilterExpression)
    watched.is_var = True
    watched.filters = expression.filters
    has_default = any(function is default for function, _ in expression.filters)
    watched.var = _WatchedVariable(expression.var, in_condition=ignore_failures or has_default)
    return _resolve(watched, context, ignore_failures)


@pytest.fixture(scope="session", autouse=True)
def _watch_templates():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(FilterExpression, "resolve", _watched_resolve)
        patch.setattr(Engine.get_default(), "string_if_invalid", _UNCALLABLE)
        yield


@pytest.fixture(autouse=True)
def undefined_variables():
    yield _undefined
    found = sorted(set(_undefined))
    _undefined.clear()
    assert not found, "Undefined in a template:\n" + "\n".join(found)
