"""Named crew, entered and put at stations through their own pages."""

from uuid import uuid4

from designs.models import CrewMember
from tests.html_forms import words


def add_crew(person, base_url, name, system="d6", **fields):
    """`base_url` is a campaign's, or "/" for the person's own crew."""
    person_id = uuid4()
    page = person.post(f"{base_url}crew/new/{system}/", id=person_id, name=name, **fields)
    assert "is in the crew" in page, words(page)
    return CrewMember.objects.get(pk=person_id)


def assign(person, vessel_page, **holders):
    return words(person.post(f"{vessel_page.url}crew/", **{station: each.pk for station, each in holders.items()}))
