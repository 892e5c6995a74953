from django import template

from designs.access.purses import can_decline
from designs.common.amounts import format_credits
from designs.models import LedgerEntry, Membership

register = template.Library()
register.filter("credits", format_credits)
register.filter("can_decline", can_decline)


@register.filter
def signed(amount: int) -> str:
    return f"{amount:+,}".replace("-", "−")


@register.filter
def money_tab_label(member: Membership) -> str:
    """A GM's tab counts the requests that wait for an answer."""
    waiting = LedgerEntry.objects.waiting().filter(purse__campaign_id=member.campaign_id)
    count = waiting.count() if member.is_gm else 0
    return f"Money ({count})" if count else "Money"
