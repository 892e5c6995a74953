from uuid import uuid4

from django.urls import reverse

from designs.models import CrewMember
from shipyard.accounts.models import User
from tests.builder_tab import Tab


def test_a_guests_crew_move_into_their_account(client, db):
    user = User.objects.create_user("flier", password="a long pass phrase")
    Tab(client, "/build/d6/").edit(name="Mule")
    address = reverse("my-crew-new", args=["d6"])
    client.post(address, {"id": uuid4(), "name": "Ace", "piloting": "5D"})
    assert CrewMember.objects.get().owner != user
    client.post(reverse("sign-in"), {"username": "flier", "password": "a long pass phrase"})
    assert CrewMember.objects.get().owner == user
    assert "Ace" in client.get(reverse("my-crew")).text
