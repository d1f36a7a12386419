"""What has happened, in a line and as it is seen, and what a player must not miss."""

from collections.abc import Iterator

from rulesbook.core import Hex
from rulesbook.core.events import Event
from rulesbook.galleons.battle.bombing import city_targets
from rulesbook.galleons.battle.ships import SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.tabletop import Shot

_LAST_FLYING = "Have the last ship in the air."
_LAST_FIGHTING = "Destroy, capture or drive off every enemy ship. A ship that leaves the map cannot come back."
# By mission. `goal` fills in the first two sides' names, and the rest.
_GOALS = {
    "thieves": _LAST_FLYING,
    "hearts": _LAST_FLYING,
    "encounter": _LAST_FIGHTING,
    "open": _LAST_FIGHTING,
    "john-bull": "{0}: destroy or capture {quarry}. {1}: put every hunter out of the fight, or leave the map with her "
    "once none has both a gun and her speed.",
    "incident": "{0}: get {merchant} and her passenger off the {edge} edge, or put every enemy out of the fight. "
    "{1}: board her, bring the passenger aboard and leave the map.{island}",
    "slash": "{0}: do 15 damage points to every city hex before time runs out. {1}: prevent it. The city launches "
    "another ship for every five turns with no enemy overhead.",
    "raid": "{0}: lie a turn at Medium beside the summit to land a party, pick it up there when it returns, and leave "
    "the map. {1}: prevent it.",
    "pitched": "A side that loses half its ships is beaten.{flagship}",
}

# By an event's kind: its line when it misses, and when it hits.
_LINES = {
    "shot": ("{by} misses {at} ({weapon}).", "{by} hits {at}{times} ({weapon})."),
    "drop": ("{by} misses {at} ({weapon}).", "{by} hits {at} ({weapon}: {hits})."),
    "ram": ("{by} tries to ram {at}, and misses.", "{by} rams {at}."),
    "collision": ("{by} passes clear of {at}.", "{by} collides with {at}."),
    "grapple": ("The grapples of {by} miss {at}.", "The grapples of {by} catch {at}."),
    "torpedo": ("{by} misses {at}.", "{by} strikes {at}."),
    "trim": ("{at} recovers her trim, with her crew stunned.", "{at} has lost her trim, and falls."),
    "saves": ("The men of {at} find cover.", "Small arms find {men} of {at}."),
    "hull": ("", "{at} loses {boxes}."),
    "critical": ("", "Critical hit on {at}: {weapon}."),
}
# And the word that rises from the target.
_CALLS = {
    "shot": ("Miss", "Hit"),
    "drop": ("Miss", "Hit"),
    "ram": ("Miss", "Rammed"),
    "collision": ("Clear", "Collision"),
    "grapple": ("Miss", "Grappled"),
    "torpedo": ("Miss", "Torpedoed"),
    "blast": ("", "{weapon}"),
    "trim": ("Stunned", "Falls"),
    "hull": ("", "−{hits} hull"),
    "men": ("", "−{men}"),
    "gun": ("", "Gun lost"),
    "critical": ("", "{weapon}"),
    "crash": ("", "Destroyed"),
    "boarding": ("", "{men} board"),
    "melee": ("Nobody falls", "{men} down"),
}


def _worded(event: Event, wordings: dict[str, tuple[str, str]]) -> str:
    shows = event.shows or {}
    if event.kind not in wordings or "hits" not in shows:
        return ""
    hits = shows["hits"]
    times = {1: "", 2: " twice"}.get(hits, f" {hits} times")
    men, boxes = (f"{hits} men", f"{hits} hull boxes") if hits != 1 else ("1 man", "1 hull box")
    return wordings[event.kind][hits > 0].format(**shows, times=times, men=men, boxes=boxes)


def headline(event: Event) -> str:
    if event.kind == "location" and event.shows:
        return "{weapon} strikes {at}: {part}.".format(**event.shows)
    return _worded(event, _LINES)


def place_of(view: Battle, name: str) -> Hex | None:
    found = view.units.get(name) or view.torpedoes.get(name)
    return found.hex if found else city_targets(view, view.sides[0]).get(name)


def effects(view: Battle, event: Event) -> list[Shot]:
    call, shows = _worded(event, _CALLS), event.shows or {}
    if not call or (end := place_of(view, shows["at"])) is None:
        return []
    start = end if event.kind in ("ram", "collision", "grapple", "drop", "blast") else place_of(view, shows["by"])
    return [Shot((start or end).centre, end.centre, shows["hits"] > 0, call)]


def _hindrance(view: Battle, ship: Ship) -> str:
    if ship.stunned:
        return "cannot move or fire while her crew is stunned [Loss of Trim]"
    if any(view.units[name].team != ship.team for name in ship.lashed):
        return "cannot move while she is grappled. She may cut free in the Initiative Phase"
    if not view.is_commanded(ship):
        return "has no officer left, and runs for the nearest edge by herself [Ship's Crew]"
    if ship.is_immobile:
        return "has no speed left, and cannot move"
    return "has a fire that will reach a magazine if it outgrows her hull size [Fire]" * (ship.fire >= ship.size)


def warnings(view: Battle, side: str) -> Iterator[str]:
    for ship in () if view.outcome else view.fleet(side):
        if ship.kind == SHIP and not ship.struck and (told := _hindrance(view, ship)):
            yield f"{ship.name} {told}."


def fate_of(unit: Ship) -> str:
    """Why the side that she began on no longer has her. It is empty if it does, or if she left of her own will."""
    if unit.side != unit.flag:
        return "taken"
    return "surrendered" if unit.struck and not unit.fate else "" if unit.fate in ("left", "gone aboard") else unit.fate


def goal(view: Battle) -> str:
    first, second, *_ = view.sides
    ships = [unit for unit in (*view.units.values(), *view.gone) if unit.kind == SHIP]
    flagships = " or ".join(ship.name for ship in ships if (ship.flag, ship.design.name) == (first, "Triumph"))
    return _GOALS[view.mission].format(
        first,
        second,
        quarry=next((ship.name for ship in ships if ship.flag == second), ""),
        merchant=next((ship.name for ship in ships if ship.flag == first and ship.merchant), "the merchant"),
        edge=view.far_edge(first),
        island=" Nobody may fly or fire over the island." * bool(view.closed),
        flagship=f" So is {first}, if it loses {flagships}." * bool(flagships),
    )
