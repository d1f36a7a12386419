"""Voyages and patrols of several days, and what a captain may meet on them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import dist

from rulesbook.core import Action, Bar, Hex, counted
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.galleons.battle.ships import QUALITIES
from rulesbook.galleons.campaign.atlas import COLUMNS, ROWS, atlas
from rulesbook.galleons.campaign.dockyard import owed_repairs
from rulesbook.galleons.campaign.encounters import TYPES, encounter_number, types_on
from rulesbook.galleons.campaign.state import CRUISE, Campaign
from rulesbook.galleons.campaign.voyage import Patrol, Sail, a_day_from
from rulesbook.tabletop import StandingOrder

NOBODY = "nobody"
_BY_DANGER = sorted(TYPES, key=lambda kind: QUALITIES.index(TYPES[kind][0]))
_MIDDLE = Hex.at(COLUMNS // 2, ROWS // 2)


class Passage(StandingOrder[Campaign]):
    """Where to spend each night from `day` on. It ends early at a battle, an auction or a repair that is owed."""

    day: int
    start: Hex
    nights: tuple[Hex, ...]

    outlasts_phase = True

    @property
    def orders(self) -> Sequence[Action]:
        return [self._on(0)]

    def _on(self, night: int) -> Sail | Patrol:
        return Patrol() if self.nights[night] == (self.start, *self.nights)[night] else Sail(self.nights[night])

    def bar(self, view: Campaign) -> Bar | None:
        return owed_repairs(view)

    def following(self, view: object) -> Action | None:
        if not isinstance(view, Campaign) or view.job.step != CRUISE or view.day - self.day >= len(self.nights):
            return None
        return None if self.bar(view) else self._on(view.day - self.day)


def nights_of(view: Campaign, order: Action) -> tuple[Hex, ...]:
    """Where an order has her at the end of each day. It is empty for one that takes no time."""
    match order:
        case Passage():
            return order.nights
        case Sail():
            return (order.hex,)
    return (view.hex,) if isinstance(order, Patrol) else ()


@lru_cache(maxsize=8)
def _ways(start: Hex, legs: tuple[tuple[int, int], ...], figures: Figures) -> dict[Hex, Hex]:
    """For every hex, the night before it on the quickest way from `start`. Of those, the quietest and straightest."""
    lands = atlas().lands
    risks = {place: encounter_number(land.territory) for place, land in lands.items()}
    lengths = [(q, r, dist(Hex(0, 0).centre, Hex(q, r).centre) ** 2 / 1000) for q, r in legs]
    before, today = {start: start}, {start: 0.0}
    while today:
        tomorrow: dict[Hex, tuple[float, Hex]] = {}
        for here, cost in today.items():
            for q, r, length in lengths:
                there = Hex(here.q + q, here.r + r)
                if there in lands and there not in before:
                    way = cost + risks[there] + length, here
                    tomorrow[there] = min(way, tomorrow.get(there, way))
        before |= {there: here for there, (_, here) in tomorrow.items()}
        today = {there: cost for there, (cost, _) in tomorrow.items()}
    return before


def passage_to(view: Campaign, end: Hex) -> Passage:
    assert view.ship
    legs = tuple((place.q - _MIDDLE.q, place.r - _MIDDLE.r) for place in a_day_from(view.ship, _MIDDLE))
    before, nights = _ways(view.hex, legs, IN_FORCE.get()), [end]
    while before[nights[0]] != view.hex:
        nights.insert(0, before[nights[0]])
    return Passage(view.day, view.hex, tuple(nights))


def meetings(start: Hex, nights: Sequence[Hex]) -> dict[str, float]:
    """The chance of meeting nobody, and of each type being the first that is met."""
    found, unmet = defaultdict[str, float](float), 1.0
    for last, place in zip((start, *nights), nights, strict=False):
        territory = atlas().lands[place].territory
        if chance := unmet * encounter_number(territory, place == last) / 6:
            for die in range(1, 7):
                found[types_on(territory, die)[0]] += chance / 6
            unmet -= chance
    return {kind: chance for kind, chance in ((NOBODY, unmet), *((kind, found[kind]) for kind in _BY_DANGER)) if chance}


def name_of(place: Hex) -> str:
    return atlas().lands[place].city or str(place)


def about(place: Hex) -> str:
    land = atlas().lands[place]
    return f"{land.city}, a {land.standing} city" if land.city else f"{place} ({land})"


def outlook(view: Campaign, nights: Sequence[Hex]) -> list[str]:
    end, days, risk = nights[-1], counted(len(nights), "day"), 1 - meetings(view.hex, nights).get(NOBODY, 0)
    land = atlas().lands[end]
    lines = [f"Patrol for {'up to ' * (len(nights) > 1)}{days}" if end == view.hex else f"{days} to {about(end)}"]
    lines.append(f"{risk:.0%} chance of a meeting{' on the way' * (end != view.hex)}" if risk else "Nobody is met")
    if end != view.hex and (number := encounter_number(land.territory, patrolling=True)):
        lines.append(f"On patrol there, {number / 6:.0%} a day")
    if end != view.hex and land.is_haven:
        lines.append("Prizes are sold there, and men hired")
    if len(nights) > view.days_left:
        lines.append(f"You have only {counted(view.days_left, 'day')} left")
    return lines
