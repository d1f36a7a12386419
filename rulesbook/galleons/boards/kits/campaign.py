"""The campaign on a real table: the chart of Mars, and what its battles need."""

from collections.abc import Iterator
from typing import Any

from rulesbook.core import Cell, Rules
from rulesbook.galleons.battle.charts import chart
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.rules import BATTLE
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.boards.campaign import CampaignBoard
from rulesbook.galleons.boards.campaign_cards import pounds
from rulesbook.galleons.boards.campaign_chart import GRID, TERRAINS, lettering
from rulesbook.galleons.boards.campaign_picture import mars
from rulesbook.galleons.boards.kits.battle import battle_map, cells_of, counters_of, markers, records_of
from rulesbook.galleons.boards.silhouettes import PARTY, WINGS
from rulesbook.galleons.campaign.atlas import atlas
from rulesbook.galleons.campaign.dockyard import catalogue
from rulesbook.galleons.campaign.encounters import CAPTAIN, ENEMY, TYPES
from rulesbook.galleons.campaign.money import cargo_tons, hull_repair_cost
from rulesbook.galleons.yard.rating import rate
from rulesbook.tabletop import Point
from rulesbook.tabletop.forms import ruled
from rulesbook.tabletop.kit import Counter, Kit, Map, hex_map
from rulesbook.tabletop.nodes import Content

_MOST_MET = 3  # ships in one encounter
_LOG_LINES = 32


def _small_print() -> Iterator[tuple[Point, str]]:
    """The picture's edges are soft and its borders faint, but the tables are read by the hex."""
    for place, land in atlas().lands.items():
        x, y = place.centre
        yield (x, y - 0.24), land.terrain if not land.city else ""
        yield (x, y - 0.39), land.territory.removeprefix("Neutral ")


class CampaignKit(Kit[CampaignBoard]):
    def _ships(self, side: str) -> list[Ship]:
        """One of each class that he may begin with, or may meet."""
        view = self.board.view
        if side == CAPTAIN:
            return (
                [view.ship] if view.ship else [ship(it.design, CAPTAIN, quality=view.quality) for it in catalogue(view)]
            )
        classes = dict.fromkeys(name for _, names in TYPES.values() for name in names)
        return [*(ship(name, ENEMY) for name in classes), *(ship(design, ENEMY) for _, design in view.enemies)]

    def set_up(self) -> Iterator[Content]:
        view = self.board.view
        start = f"The captain is in hex {view.hex}{f', at {view.land.city}' * bool(view.land.city)}"
        yield f"{start}, with {pounds(view.money)}{'' if view.ship else ', and buys a ship'}. The wind blows east."
        yield "A battle over hills or mountains is fought on the highland map, and any other on the open one."
        yield "There is one record sheet for each class. Copy it when such a ship is met, with her type's crew."
        sold = {unit.design.name for unit in (() if view.ship else self._ships(CAPTAIN))}
        designs = {unit.design.name: unit.design for side in self.boards for unit in self._ships(side)}
        prices = [
            (name, "yes" * (name in sold), pounds(rate(it).cost), pounds(hull_repair_cost(it, 1)), cargo_tons(it))
            for name, it in designs.items()
        ]
        yield ruled(("Class", "Parhoon builds her", "Price", "A hull box to mend", "Tons of goods as a prize"), prices)
        added = {kind: [design.name for its, design in view.enemies if its == kind] for kind in TYPES}
        rows = [(kind, crew, ", ".join([*classes, *added[kind]])) for kind, (crew, classes) in TYPES.items()]
        yield ruled(("Type met", "Crew", "Classes to draw from"), rows)

    def tables(self) -> list[str]:
        return ["shipyard", "armoury"]

    def maps(self) -> Iterator[Map]:
        pane = mars(self.board.view, (), self.board.colours[CAPTAIN])
        legend = *TERRAINS, *((colour, f"{standing} border") for colour, standing in pane.legend)
        pane = pane._replace(scenery=(*pane.scenery, *lettering()), marks=(), pieces=(), legend=legend)
        drawn = hex_map("Mars", pane, GRID, f"A {atlas().cell.source} map. Each hex gives its terrain and territory.")
        yield drawn._replace(numbers={**drawn.numbers, **dict(_small_print())})
        yield battle_map("Open map", "open")
        yield battle_map("Highland map", "highland")

    def counters(self) -> Iterator[Counter]:
        yield Counter("The captain", PARTY, CAPTAIN)
        yield from (counter for unit in self._ships(CAPTAIN) for counter in counters_of(unit))
        for unit in self._ships(ENEMY):
            for number in range(1, _MOST_MET + 1):
                yield from (counter._replace(corner=str(number)) for counter in counters_of(unit))
        yield from [Counter("Flying party", WINGS, ENEMY)] * _MOST_MET
        yield from markers(_MOST_MET + 1)

    def records(self, side: str) -> Iterator[Content]:
        return records_of(self._ships(side))

    def sheets(self) -> dict[str, list[Content]]:
        view = self.board.view
        header = "Day", "Hex", "What happened, and what it cost or earned", "Pounds", "Balance"
        opening = view.day, view.hex, "", "", f"{view.money:,}"
        return {"The captain's log": [ruled(header, [opening], _LOG_LINES, "form")]}

    def inner_rules(self) -> list[Rules[Any, Any, Any]]:
        return [BATTLE]

    def cells(self) -> Iterator[Cell]:
        yield from (atlas().cell, chart("open").cell, chart("highland").cell)
        yield from cells_of(unit for side in self.boards for unit in self._ships(side))
