"""A battle in words: its strikes, how it stands, and what each side has and has lost."""

from collections.abc import Iterable, Iterator

from rulesbook.battlefleet.boards.battle.plot import FIRE, Plane, Stroke
from rulesbook.battlefleet.boards.battle.records import aboard, condition
from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical.damage import NO_EFFECT, Strike
from rulesbook.battlefleet.tactical.ending import lull_warning
from rulesbook.battlefleet.tactical.recovery import fates
from rulesbook.battlefleet.tactical.ships import Missile, Ship
from rulesbook.battlefleet.tactical.space import Vector, true_distance
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.victory import victory_points
from rulesbook.core import counted, load_table
from rulesbook.core.events import Event
from rulesbook.tabletop import Fact, Shot

_WORST_LAST = (
    "no effect",
    "damaged",
    "Launch destroyed",
    "Repair destroyed",
    "Laser destroyed",
    "neutralized",
    "crippled",
)


def _strike(event: Event) -> Strike | None:
    """A game that was opened without being replayed has only the text of its events."""
    return next((part for part in event.parts if isinstance(part, Strike)), None)


def shots(event: Event, plane: Plane) -> list[Shot]:
    if event.kind != "strike" or not event.shows:
        return []
    strike, end = _strike(event), plane.flat(event.shows["to"])
    is_hit = strike is not None and strike.result != NO_EFFECT
    text = str(strike) if is_hit else "miss" if strike else ""
    starts = dict.fromkeys(plane.flat(cube) for cube in event.shows["from"])
    return [Shot(start, end, is_hit, "" if place else text) for place, start in enumerate(starts)]


def beams(events: Iterable[Event]) -> Iterator[Stroke]:
    """The same shots, for the 3D view."""
    for shown in (event.shows for event in events if event.kind == "strike" and event.shows):
        yield from (Stroke((Vector(*cube), Vector(*shown["to"])), FIRE, 2.5) for cube in shown["from"])


def strike_headline(event: Event) -> str:
    if (strike := _strike(event)) is None:
        return ""
    who = str(event.parts[0]).removeprefix("Fire ")
    return f"{who} misses {strike.target}." if strike.result == NO_EFFECT else f"{who} hits {strike.target}: {strike}."


def in_brief(effect: str) -> str:
    return "damaged" if " down to " in effect else effect


def severity(effect: str) -> int:
    return _WORST_LAST.index(effect) if effect in _WORST_LAST else len(_WORST_LAST)


def note_on(unit: Ship | Missile, view: Battle, held: Ship | Missile | None) -> str:
    """What matters most about `unit` just now, if that is more than its card shows anyway."""
    number = unit.number
    if gone := [how for ship, how in view.departures if ship.number == number]:
        return gone[0]
    if number in view.reserves:
        return f"due on turn {turn}" if (turn := view.arrivals.get(number) or 1) > view.turn else ""
    if held and held.side != unit.side and held.number not in view.reserves:
        return f"range {true_distance(held.position, unit.position)}"
    return "has fired" if number in view.fired else "burn noted" if number in view.burns else ""


def standing(view: Battle, side: str) -> list[Fact]:
    facts = []
    if view.schedule and view.ships:
        facts.append(Fact("Points", ", ".join(f"{each} {victory_points(view, each)}" for each in SIDES)))
    later = [turn for n, turn in view.arrivals.items() if turn and turn > view.turn and view.reserves[n].side == side]
    return facts + [Fact("Relief", f"{counted(len(later), 'ship')} on turn {turn}") for turn in later[:1]]


def warnings(view: Battle, side: str) -> list[str]:
    if view.outcome:
        return []
    fleet, found = view.fleet(side), [lull_warning(view).strip()]
    if any(ship.is_crippled for ship in fleet) and not any(ship.burn_capacity for ship in fleet):
        found.append("Your last engine is destroyed, so you have no Burn Phase: your ships coast.")
    if fleet and not any(ship.can_fire for ship in fleet):
        found.append("None of your ships has a working laser, so you have no shots to fire.")
    return [text for text in found if text]


def goal(view: Battle) -> str:
    if view.schedule:
        awards = [cell for cell in load_table("battlefleet", view.schedule) if cell.value != "-"]
        scores = (", ".join(f"{it.keys[0]} {it}" for it in awards if it.keys[1] == side) for side in SIDES)
        told = " ".join(f"{side}: {score}." for side, score in zip(SIDES, scores, strict=True))
        outright = f" {view.attacker} wins outright by taking the world." * view.conquest_wins
        return f"Outscore the enemy in Victory Points. {told}{outright}"
    what = "move or fight" if view.in_war else "move"
    return f"Leave the enemy no ship that can {what}, and no Base that can fire. Cripple them, or drive them off."


def forces(view: Battle) -> dict[str, list[str]]:
    ships = [ship for ship in view.mustered if ship.kind != "Fighter"]
    return {
        side: [f"{ship.kind} ({aboard(ship)})" if aboard(ship) else ship.kind for ship in ships if ship.side == side]
        for side in SIDES
    }


def losses(view: Battle) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {side: [] for side in SIDES}
    for fate in fates(view):
        if how := "destroyed" if fate.is_destroyed else "captured" if fate.is_captured else condition(fate.ship):
            found[fate.ship.side].append(f"{fate.ship} ({how})")
    return found
