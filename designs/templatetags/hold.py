from django import template

from designs.access import PlayAccess
from designs.hold.display import HoldDisplay
from designs.models import Vessel

register = template.Library()


@register.simple_tag
def hold_of(access: PlayAccess, vessel: Vessel) -> HoldDisplay:
    """For pages whose views lie below designs.hold, such as the play sheet."""
    return HoldDisplay(access, vessel)
