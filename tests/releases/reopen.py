"""Run inside a restored site: prints whatever its release's pages no longer show."""

import json
import sys
from hashlib import sha256
from pathlib import Path
from unittest import mock

import django

from tests.html_forms import words


def losses(page, response):
    """`shows` is in the source, `reads` is in the words on the page, and `sha256` is of a picture's bytes."""
    body = response.getvalue()
    source = body.decode(errors="replace")
    lost = [text for text in page.get("shows", ()) if text not in source]
    lost += [text for text in page.get("reads", ()) if text not in words(source)]
    if "sha256" in page and page["sha256"] != sha256(body).hexdigest():
        lost.append("its bytes")
    return lost


def main(folder):
    django.setup()
    from django.test import Client

    from designs.models import Design
    from designs.services.campaigns import create_campaign
    from shipyard.accounts.models import User

    # Invites expire, so the site is read on the day that it was frozen.
    frozen_at = User.objects.latest("date_joined").date_joined
    mock.patch("django.utils.timezone.now", return_value=frozen_at).start()
    clients = {name: Client(headers={"host": "localhost"}) for name in ("gm", "player")}
    for name, client in clients.items():
        client.force_login(User.objects.get(username=name))
    for url, page in json.loads(Path(folder, "pages.json").read_text()).items():
        response = clients[page["reader"]].get(url)
        if (lost := losses(page, response)) or response.status_code != 200:
            print(url, response.status_code, lost)
    for design in Design.objects.all():
        if not design.key_figures:
            print(design, "has no key figures")
    # New rows must get ids that the restored ones don't have.
    create_campaign(name="After", owner=User.objects.create_user("newcomer"))


if __name__ == "__main__":
    main(sys.argv[1])
