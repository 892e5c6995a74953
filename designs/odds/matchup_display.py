"""A matchup laid out for the Odds tab, and what an edit changed in it."""

from collections.abc import Iterable, Mapping
from math import fsum
from typing import Any, NamedTuple

from designs.common.chances import format_chance
from rules.odds.results import MAX_ROUNDS, AttackOdds, Matchup, Rounds, WeaponOdds

# Longer than any fight that ends.
_ENDLESS = 1e300


class Figure(NamedTuple):
    label: str
    text: str
    # Higher is better for the ship being built. None where that isn't known.
    merit: float | None


class Change(NamedTuple):
    label: str
    before: str
    after: str
    # "better", "worse" or "".
    direction: str


class MatchupDisplay:
    def __init__(self, matchup: Matchup, round_name: str) -> None:
        self._round_name = round_name
        # What an edit may change, by a key that outlasts the edit. The whole fight's come first.
        self._fight_figures: dict[str, Figure] = {}
        self._weapon_figures: dict[str, Figure] = {}
        self.is_estimated = matchup.is_estimated
        self.assumptions = "; ".join(matchup.assumptions)
        self.outcomes = _bar(
            [("You win", "win", matchup.wins), ("Draw", "draw", matchup.draws), ("You lose", "loss", matchup.loses)]
        )
        self._fight_figures["wins"] = Figure("You win", format_chance(matchup.wins), matchup.wins)
        self.attacks = [self._attack(matchup.outgoing, is_own=True), self._attack(matchup.incoming, is_own=False)]

    @property
    def figures(self) -> dict[str, Figure]:
        return self._fight_figures | self._weapon_figures

    def changes(self, before: Mapping[str, Figure]) -> list[Change]:
        return [
            Change(now.label, then.text, now.text, _direction(then, now))
            for key, now in self.figures.items()
            if (then := before.get(key)) and then.text != now.text
        ]

    def _attack(self, attack: AttackOdds, *, is_own: bool) -> dict[str, Any]:
        side = "own" if is_own else "opponent"
        sign = 1 if is_own else -1
        rounds = Figure(
            "To put it out" if is_own else "To put you out",
            self._rounds_text(attack.rounds),
            -sign * _length(attack.rounds),
        )
        survival = Figure(
            "It survives a volley" if is_own else "You survive a volley",
            format_chance(attack.survives_volley),
            -sign * attack.survives_volley,
        )
        self._fight_figures |= {f"{side} rounds": rounds, f"{side} survival": survival}
        return {
            "side": side,
            "title": "Your fire" if is_own else "Its fire",
            "rounds": rounds,
            "survival": survival,
            "is_estimated": attack.rounds.is_estimated,
            "weapons": [self._weapon(weapon, is_own=is_own) for weapon in attack.weapons],
        }

    def _weapon(self, weapon: WeaponOdds, *, is_own: bool) -> dict[str, Any]:
        name = f"{'Your' if is_own else 'Its'} {weapon.name}"
        sign = 1 if is_own else -1
        figures = {label: Figure(f"{name}, {label.lower()}", text, None) for label, text in weapon.facts}
        hit = ""
        if weapon.hit is not None:
            hit = format_chance(weapon.hit)
            figures["hit"] = Figure(f"{name}, to hit", hit, sign * weapon.hit)
        if weapon.bands:
            harms = fsum(band.chance for band in weapon.bands if band.severity)
            figures["harms"] = Figure(f"{name}, a hit has effect", format_chance(harms), sign * harms)
        prefix = f"{'own' if is_own else 'opponent'} {weapon.key}"
        self._weapon_figures |= {f"{prefix} {key}": figure for key, figure in figures.items()}
        return {
            "odds": weapon,
            "hit": hit,
            "rounds": self._rounds_text(weapon.rounds) if weapon.rounds else "",
            "bands": _bar((band.label, f"severity-{band.severity}", band.chance) for band in weapon.bands),
        }

    def _rounds_text(self, rounds: Rounds) -> str:
        if not any(rounds.out_by):
            return "never"
        return f"{rounds} {self._round_name}{'' if rounds.median == 1 else 's'}"


def _length(rounds: Rounds) -> float:
    return rounds.median or (MAX_ROUNDS + 1 if any(rounds.out_by) else _ENDLESS)


def _direction(then: Figure, now: Figure) -> str:
    if then.merit is None or now.merit is None or then.merit == now.merit:
        return ""
    return "better" if now.merit > then.merit else "worse"


def _bar(parts: Iterable[tuple[str, str, float]]) -> list[dict[str, str]]:
    """Segments for odds/bar.html, from each part's label, color class and chance. What can't happen is left out."""
    segments = []
    start = 0.0
    for label, color, chance in parts:
        if (text := format_chance(chance)) != "0%":
            segments.append(
                {"label": label, "color": color, "text": text, "x": f"{start:.2%}", "width": f"{chance:.2%}"}
            )
        start += chance
    return segments
