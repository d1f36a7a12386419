"""The exact odds of a whole battle under BattleFleet Mars's abstract combat system [9]."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from rulesbook.battlefleet.strategic.combat import (
    Clash,
    Keep,
    Policy,
    Role,
    fight_on,
    is_over,
    leave_above,
    leave_below,
    never,
)
from rulesbook.battlefleet.strategic.units import Unit
from rulesbook.core import load_table
from rulesbook.core.errors import BadInput, unknown, whole_number
from rulesbook.core.markup import bar, html_table
from rulesbook.study.chains import repeat
from rulesbook.study.exact import Odds

if TYPE_CHECKING:
    import pandas as pd

_ROLES: tuple[Role, ...] = ("attacker", "defender")
_KEEPING: dict[Keep, str] = {"ships": "to lose as few ships as they can", "strength": "to keep their strength up"}


class Ending(NamedTuple):
    """Who holds the world, and every survivor, whether damaged, withdrawn or neither."""

    winner: Role
    attackers: tuple[Unit, ...]
    defenders: tuple[Unit, ...]


class BattleOdds(NamedTuple):
    """The chance of every `Ending`, and the `terms` on which the battle was fought."""

    endings: Odds[Ending]
    terms: str

    @property
    def win(self) -> Fraction:
        """The attacker's chance of taking the world."""
        return self.endings.chance(lambda ending: ending.winner == "attacker")

    def survivors(self, role: Role, fit: bool = False) -> Odds[int]:
        """How many ships and Bases a side has left. With `fit`, only those without major damage."""
        if role not in _ROLES:
            raise unknown("role", role, _ROLES)
        fleets = self.endings.map(lambda ending: ending.attackers if role == "attacker" else ending.defenders)
        return fleets.map(lambda units: _fit(units) if fit else len(units))

    def to_frame(self) -> "pd.DataFrame":
        """A row for each winner and count of survivors."""
        import pandas as pd

        counts = self.endings.map(
            lambda end: (end.winner, len(end.attackers), _fit(end.attackers), len(end.defenders), _fit(end.defenders))
        )
        columns = ["winner", "attackers", "fit attackers", "defenders", "fit defenders", "fraction", "probability"]
        return pd.DataFrame([(*row, chance, float(chance)) for row, chance in counts.items()], columns=columns)

    def _verdict(self) -> str:
        # Rounding must not turn "nearly always" into "always".
        win = self.win
        shown = "over 99.9%" if 0.999 < win < 1 else "under 0.1%" if 0 < win < 0.001 else f"{float(win):.1%}"
        return f"The attacker wins {shown} of the time."

    def __repr__(self) -> str:
        lines = [
            f"The {role} keeps {float(self.survivors(role).mean()):.1f} units on average, "
            f"{float(self.survivors(role, fit=True).mean()):.1f} of them fit to fight."
            for role in _ROLES
        ]
        return "\n".join([self._verdict(), *lines, self.terms, self.endings.footnote]).rstrip()

    def _repr_html_(self) -> str:
        box, charts = "display:inline-block;vertical-align:top;margin-right:24px", ""
        for role in _ROLES:
            rows = ((n, f"{float(chance):.1%}", bar(chance)) for n, chance in self.survivors(role, fit=True).items())
            table = html_table((), rows, "padding:0 5px;line-height:1.5;text-align:right")  # a widget adds no style
            charts += f'<div style="{box}">The {role}\'s units still fit to fight{table}</div>'
        verdict, attacker, defender, *notes = map(escape, repr(self).split("\n"))
        return f"<b>{verdict}</b> {attacker} {defender}<div>{charts}</div><small>{' '.join(notes)}</small>"


def _fit(units: Iterable[Unit]) -> int:
    return sum(not unit.has_major_damage for unit in units)


def _units(role: Role, given: Iterable[Unit]) -> tuple[Unit, ...]:
    units = tuple(given) if isinstance(given, Iterable) else ()
    if not units or not all(isinstance(unit, Unit) for unit in units):
        raise BadInput(f"Give the {role}'s units as a fleet, such as fleet(catapults=3, miners=2).")
    if role == "attacker" and not all(unit.is_ship for unit in units):
        raise BadInput("A Base cannot attack: it stays at its world [9.4].")
    return units


def _policy(role: Role, given: int | Policy | None) -> tuple[Policy, str]:
    if given is None:
        return never, f"the {role} never withdraws"
    if callable(given):
        return given, f"the {role} withdraws by your rule"
    percent = whole_number(f"The odds at which the {role} leaves", given, 0, 10_000)
    if role == "attacker":
        return leave_below(percent), f"the attacker withdraws under {percent}%"
    return leave_above(percent), f"the defender's ships withdraw from {percent}% up"


def battle_odds(
    attackers: Iterable[Unit],
    defenders: Iterable[Unit],
    world: str = "",
    *,
    attacker_leaves: int | Policy | None = None,
    defender_leaves: int | Policy | None = None,
    keep: Keep = "ships",
) -> BattleOdds:
    """Every way that an abstract battle can end, worked out with the functions that play uses.

    The attacker leaves when the odds fall under `attacker_leaves` per cent, and the defender's ships when they
    reach `defender_leaves`; either may instead be a function of the `Clash`. Both sides spread their losses to
    `keep` their "ships" or their "strength". At "Earth" and "Mars" only some Bases count [9.43].
    """
    if not isinstance(keep, str) or keep not in _KEEPING:
        raise unknown("thing to keep", keep, _KEEPING)
    if world not in ("", None) and world not in (worlds := load_table("battlefleet", "revolt").labels["world"]):
        raise unknown("world", world, worlds)
    start = Clash(_units("attacker", attackers), _units("defender", defenders), world)
    (gives_up, first), (flees, second) = _policy("attacker", attacker_leaves), _policy("defender", defender_leaves)
    ends = repeat(
        partial(fight_on, defender_leaves=flees, keep=keep), start, partial(is_over, attacker_leaves=gives_up)
    )
    return BattleOdds(
        ends.map(lambda clash: Ending(clash.winner or "defender", clash.attackers, clash.fled + clash.defenders)),
        f"Strength {start.attack} against {start.defence}; {first}; {second}; both spread losses {_KEEPING[keep]}.",
    )
