from django import template

from designs.access.purses import can_decline
from designs.common.amounts import format_credits

register = template.Library()
register.filter("credits", format_credits)
register.filter("can_decline", can_decline)


@register.filter
def signed(amount: int) -> str:
    return f"{amount:+,}".replace("-", "−")
