"""A game's terms, for the script that explains them."""

from typing import Any

from django import template

from rules.store.editions import edition_tables
from rules.systems import SYSTEMS

register = template.Library()


@register.inclusion_tag("sheet/glossary.html")
def glossary(system_key: str, edition_id: str) -> dict[str, Any]:
    """Use it once on a page. A button with `data-all-terms` opens the whole list."""
    terms = SYSTEMS[system_key].glossary(edition_tables(edition_id))
    return {"terms": [term._asdict() for term in terms]}
