"""Events as they are seen, and in one line."""

from collections.abc import Sequence
from typing import Any

from rulesbook.battlespace.aerobattle.mapboard import attack_line, is_on_board
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.boards.aerobattle.picture import GROUND, SKY, has_left
from rulesbook.core import Hex, counted
from rulesbook.core.events import Event
from rulesbook.tabletop import Shot
from rulesbook.tabletop.hexes import centre

_TAG = "#b36bff"


def _on_mapboard(sky: Sky, at: str | Hex) -> Hex:
    if isinstance(at, Hex):
        return at
    return sky.ground[at].hex if at in sky.ground else sky.lines[at][0]


def _shot(sky: Sky, shows: Any) -> tuple[str, Shot]:
    """Its words give the volley's damage so far."""
    attack, by, at, is_hit = shows["attack"], shows["by"], shows["at"], shows["is_hit"]
    text = "miss" if not is_hit else f"−{shows['scored']}" if shows["scored"] else "on target"
    if attack == "air":
        return SKY, Shot(centre(sky.fighters[by].hex), centre(sky.fighters[at].hex), is_hit, text)
    end = _on_mapboard(sky, at)
    start = sky.ground[by].hex if by in sky.ground else (attack_line(end, sky.fighters[by].facing) or [end])[0]
    shot = Shot(centre(start), centre(end), is_hit, text)
    return GROUND, shot._replace(colour=_TAG) if attack == "TAG" else shot


def effects(sky: Sky, event: Event, pane: str) -> Sequence[Shot]:
    shows: Any = event.shows
    if event.kind == "shot" and shows:
        where, shot = _shot(sky, shows)
        return [shot] if where == pane else []
    if event.kind == "scatter" and shows and pane == GROUND and is_on_board(shows["at"]):
        return [Shot(centre(shows["from"]), centre(shows["at"]), True, "scatters")]
    if event.kind == "harm" and shows and pane == GROUND:
        at = centre(sky.ground[shows["at"]].hex)
        return [Shot(at, at, True, "out of action" if shows["is_out"] else f"−{shows['points']}")]
    if event.kind == "fate" and shows and pane == SKY:
        at = centre(sky.fighters[shows["at"]].hex)
        return [Shot(at, at, not has_left(shows["fate"]), shows["fate"])]
    return ()


def headline(event: Event) -> str | None:
    shows = event.shows
    match event.kind if shows else "":
        case "flight" if shows:
            return f"{shows['by']} flies {counted(shows['hexes'], 'hex', 'hexes')}, at {shows['altitude']} altitude."
        case "burn" if shows:
            return f"{shows['by']} flies {counted(shows['hexes'], 'hex', 'hexes')}, to velocity {shows['velocity']}."
        case "shot" if shows:
            verb = "hits" if shows["is_hit"] else "misses"
            return f"{shows['by']} {verb} {shows['at']} ({shows['with']}, on {shows['needs']}+)."
        case "harm" if shows:
            return f"{shows['at']} takes {shows['points']}{', and is out of action' * shows['is_out']}."
    return None
