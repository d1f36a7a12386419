"""The pieces of a puzzle, and how its goals point at them."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulesbook.core import Bar
from rulesbook.galleons.altitudes import level
from rulesbook.galleons.battle import setup
from rulesbook.galleons.battle.commissioning import battery, party, ship
from rulesbook.galleons.battle.crew import Muster, minus
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.staging import armed
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.boards.telling import place_of
from rulesbook.galleons.campaign.state import CampaignSetup, Midway
from rulesbook.galleons.yard.design import Mount
from rulesbook.tabletop import Disc, Shape
from rulesbook.tabletop.goals import GOLD


def _unit(lost: Muster | None = None, **fields: Any) -> Ship:
    if "men" in fields:
        unit = party(altitude=level(fields.pop("altitude")), **fields)
    elif "mounts" in fields:
        unit = armed(*(Mount(*mount) for mount in fields.pop("mounts")), **fields)
    else:
        unit = battery(**fields) if "weapon" in fields else ship(**fields)
    unit.crew = minus(unit.crew, lost or {})
    return unit


def position(ships: Sequence[dict[str, Any]], campaign: bool = False, **rest: Any) -> setup.BattleSetup | CampaignSetup:
    """Each is a ship of a `design`, a steamer with `mounts`, a battery's `weapon`, or flying `men`.

    `lost` marks men off her stations. In a `campaign`, the one ship is at her hex of the strategic map.
    """
    units = [_unit(**fields) for fields in ships]
    return CampaignSetup(midway=Midway(units[0].hex, units[0])) if campaign else setup.position(*units, **rest)


def gone(battle: Battle, *names: str) -> Bar | None:
    lost = [name for name in names if place_of(battle, name) is None]
    return Bar("Movement", "{} is out of the battle.", lost[0]) if lost else None


def ring(battle: Battle, name: str) -> Iterator[Shape]:
    """Round a ship or a city hex."""
    if place := place_of(battle, name):
        yield Disc(place.centre, 0.62, GOLD, 0.3, GOLD, 3)
