"""Two games that differ only in hidden facts must look the same to a player, at every moment and in every answer."""

import re
from datetime import UTC, datetime
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import transaction
from django.utils import timezone

from designs.engineering.step_form import STEPS
from shipyard.accounts.tokens import issue_token
from tests.project_client import ProjectClient

_RANDOM = re.compile(r'[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?<=csrfmiddlewaretoken" value=")\w+')


class Game:
    def __init__(self, group, token):
        self.group = group
        self.token = token
        self.tab = group.x_wing(group.player)
        self.project_client = ProjectClient(group.player, self.tab)
        self.seen = []

    def record_player_view(self):
        """All that the player can fetch, and what each thing that they can try is answered with."""
        client = self.group.player.client
        url = self.project_client.url
        group = self.group
        version = {"version": self.project_client.project.version}
        pages = [
            *(url + path for path in ("", "?as=gm", "ship/", "settings/", "news/", f"news/?seen={version['version']}")),
            *(group.url + path for path in ("", "projects/", "feed/")),
            *(
                self.tab.url + path
                for path in ("engineering/", f"engineering/?parent={self.project_client.id}", "sheet/")
            ),
            *(f"{url}steps/{step}/" for step in STEPS),
            *("/projects/", "/account/download/"),
        ]
        answers = [client.get(page, follow=True) for page in pages]
        for path in (f"ships/{self.tab.ship}", f"campaigns/{group.campaign.pk}/ships"):
            answers.append(client.get(f"/api/v1/{path}", headers={"Authorization": f"Bearer {self.token}"}))
        for path, fields in (
            *(("steps/fix/", {"flaw": number, "w0-skill": "4D"}) for number in (1, 2, 3)),
            *(("steps/modify/", {"flaw": number, "take": ""}) for number in (2, 3)),
            ("steps/flight/", {"pilot": "4D", "dice": "15", "damage_die": "9", "take": ""}),
            ("steps/reveal/", {"hidden_flaw": "Lurker", "take": ""}),
            ("flaws/", {"remove": "Lurker"}),
            ("ruling/", {"ruling": "count", "step": "fix"}),
        ):
            answers.append(client.post(url + path, version | fields, follow=True))
        self.seen += [(answer.status_code, _RANDOM.sub("", _text(answer))) for answer in answers]

    def take(self, who, step, **fields):
        self.project_client.take(getattr(self.group, who), step, **fields)
        self.record_player_view()


def _text(answer):
    if not answer.streaming:
        return answer.text
    with ZipFile(BytesIO(answer.getvalue())) as archive:
        return " ".join(archive.read(name).decode() for name in archive.namelist())


@pytest.fixture
def compare(group, monkeypatch):
    """Plays a script twice on the same table, and gives what the GM saw at the end of each."""
    monkeypatch.setattr(timezone, "now", lambda: datetime(2030, 1, 1, tzinfo=UTC))
    for person in (group.gm, group.player):
        person.client.force_login(person.user)
    token = issue_token(group.player.user, "Peek")

    def play(script):
        games = []
        gm_pages = []
        for is_flawed in (False, True):
            with transaction.atomic():
                script(game := Game(group, token), is_flawed)
                games.append(game.seen)
                gm_pages.append(game.project_client.read(group.gm))
                transaction.set_rollback(True)
        for sound, flawed in zip(*games, strict=True):
            assert [sound[0], *sound[1].splitlines()] == [flawed[0], *flawed[1].splitlines()]
        assert sum(status == 200 for status, _ in games[0]) > len(games[0]) / 2
        return gm_pages

    return play


@pytest.mark.slow
def test_a_flawless_design_and_a_badly_flawed_one_from_blueprint_to_variant(compare):
    def script(game, is_flawed):
        game.take("gm", "blueprints", dice="6" if is_flawed else "25")
        if is_flawed:
            game.project_client.write_flaw(game.group.gm, "Lurker")
        game.take("player", "prototype", dice="20")
        game.take("player", "flight", dice="10", damage_die="1")
        game.take("player", "produce", ships="12")
        game.project_client = ProjectClient(game.group.player, game.tab, parent=game.project_client.id, name="Mark II")
        game.record_player_view()

    sound, flawed = compare(script)
    assert "It inherits Cracked keel (major), Thin plating (minor), Lurker (minor)" in flawed
    assert "inherits" not in sound


@pytest.mark.slow
def test_a_true_fix_and_a_false_one_that_waited_for_a_ruling(compare):
    def script(game, is_flawed):
        gm = game.group.gm
        project_client = game.project_client
        project_client.take(gm, "blueprints", dice="15")
        project_client.set_flaws(gm, Found="minor", **({"Lurker": "minor"} if is_flawed else {}))
        project_client.take(game.group.player, "prototype", dice="20")
        game.take("player", "flight", dice="15")
        game.take("player", "flight", dice="21")
        if is_flawed:
            project_client.take(gm, "fix", dice="1 6 6 6")
        game.record_player_view()
        if is_flawed:
            project_client.rule(gm, "complication")
        else:
            project_client.take(gm, "fix", dice="15")
        game.record_player_view()
        game.take("player", "modify")
        game.take("player", "produce")

    sound, flawed = compare(script)
    assert "False fix. The flaw remains" in flawed
    assert "They hide no flaw" in sound


def test_the_gm_can_view_the_project_as_players_see_it(group, with_prototype):
    def log(page):
        return page[page.index("Log ") :]

    assert "Thin plating" in with_prototype.read(group.gm)
    assert "Thin plating" not in with_prototype.read(group.gm, "?as=player")
    assert log(with_prototype.read(group.gm, "?as=player")) == log(with_prototype.read(group.player))
