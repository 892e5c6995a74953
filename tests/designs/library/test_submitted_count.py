from tests.html_forms import words


def test_only_a_gm_is_told_how_many_ships_wait(group):
    *submitted, _ = (group.x_wing(group.player) for _ in range(3))
    for tab in submitted:
        group.player.post(f"{tab.url}submit/")
    assert "2 ships are waiting for your approval" in words(group.gm.text(group.url))
    assert "for your approval" not in group.player.text(group.url)
