from typing import Any

from django import template

from rules.systems import SYSTEMS

register = template.Library()


@register.filter
def is_rule_system(app: dict[str, Any]) -> bool:
    """For an entry of the admin's list of apps."""
    return app["app_label"] in SYSTEMS
