"""A battle on a real table."""

from collections.abc import Collection, Iterable, Iterator

from rulesbook.core import Cell
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.galleons.altitudes import ALTITUDES, INITIALS
from rulesbook.galleons.battle import landing, reinforcements
from rulesbook.galleons.battle.charts import chart
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.crew import headcount
from rulesbook.galleons.battle.ships import FLIERS, SHIP, Ship
from rulesbook.galleons.battle.victory import LULL, RUIN
from rulesbook.galleons.boards.battle import BattleBoard
from rulesbook.galleons.boards.picture import devices, piece_of
from rulesbook.galleons.boards.sheet import ship_sheet
from rulesbook.galleons.boards.silhouettes import MINE, PARTY, TORPEDO, WINGS, silhouette
from rulesbook.galleons.boards.terrain import BOUNDS, GRID, legend, terrain
from rulesbook.galleons.weapons import cell
from rulesbook.galleons.yard.classes import class_cells
from rulesbook.tabletop import SAND, Pane, Piece, Silhouette, Text
from rulesbook.tabletop.forms import boxes, footnote, headed, picture, ruled
from rulesbook.tabletop.kit import Counter, Kit, Map, hex_map
from rulesbook.tabletop.nodes import Content

WIND = Counter("Wind", Silhouette("M0-10 7-1H2.5V10H-2.5V-1H-7Z"))
_ZONES = {
    "centre": "in the middle of the map",
    "city": "landed in the city",
    "fortress": "landed on top of the fortress",
    "apart": "anywhere 4 hexes or more from its rivals",
    "distant": "anywhere 6 hexes or more from the enemy",
    "near": "4 hexes from the enemy",
    "edge": "along one edge of the map",
    "mid-edge": "in the middle of one edge",
    "opposite": "along the opposite edge",
}
_SPECIAL_RULES = {  # by mission
    "thieves": "All roll for the initiative. The highest says who moves first, and play goes round from that captain.",
    "john-bull": "The Irish lose if they leave while the gunboat has a gun, and is as fast as their ship.",
    "incident": (
        "Nobody may fly or fire over the city's island. The kite surrenders at her first damage. "
        "The Germans must hold her for a turn before they can take Herr Roemer back to their ship."
    ),
    "slash": (
        f"Count the turns that end with no British ship over the city. For every {reinforcements.PATIENCE}, "
        f"the Martians land a new {' or '.join(reinforcements.CHOICES)} there. Copy her sheet if they need more."
    ),
    "raid": (
        f"The landing party is {landing.PARTY_SIZE} men, with an officer and every marine. To land it or fetch it, "
        "a ship lies a whole turn at Medium, in a hex of that height beside the fortress. "
        f"When it has been gone {landing.TURNS_AWAY} turns, roll in each Initiative Phase: on a 6 it is back where "
        "it landed, with a die of men."
    ),
}
_STATES = "Fire", "Rudder", "Lifters", "Speed lost", "Stunned to", "Guns reloading, until", "Boarding party"
_GUN_FIGURES = "Pen", "DV", "ROF", "Close", "Long"


def battle_map(title: str, name: str, pieces: Iterable[Piece] = ()) -> Map:
    """Every hill's hex gives its height, since pale browns are hard to tell apart."""
    ground = chart(name)
    scenery = tuple(shape for shape in terrain(name) if not isinstance(shape, Text))
    pane = Pane(name, BOUNDS, SAND, scenery, pieces=list(pieces), piece_size=0.5, legend=legend(ground))
    drawn = hex_map(title, pane, GRID, f"A {ground.cell.source} map. Row 00 is to the north.")
    heights = {(x, y - 0.3): INITIALS[it] for place, it in ground.heights.items() if it for x, y in [place.centre]}
    return drawn._replace(numbers={**drawn.numbers, **heights})


def counters_of(unit: Ship) -> Iterator[Counter]:
    """Her own, and those of all that she can send out."""
    yield Counter(unit.name, silhouette(unit), unit.side, has_front=unit.kind == SHIP)
    yield from [Counter("Torpedo", TORPEDO, unit.side, has_front=True)] * unit.stores.get("torpedoes", 0)
    for store, name in (("mines", "Mines up"), ("drogues", "Drogues down")):
        yield from [Counter(name, MINE, unit.side)] * bool(unit.stores.get(store))
    if unit.high_martian and unit.kind == SHIP:
        yield from [Counter("Flying party", WINGS, unit.side)] * 2


def markers(aloft: int) -> Iterator[Counter]:
    """For so many things that fly [Altitude]."""
    yield WIND
    for name, initials in zip(ALTITUDES, INITIALS, strict=True):
        yield from [Counter(name, face=initials)] * aloft


def cells_of(units: Iterable[Ship]) -> Iterator[Cell]:
    for unit in units:
        yield from class_cells(unit.design) if unit.kind == SHIP else ()
        yield from (cell(gun.weapon, name) for gun in unit.mounted.values() for name in _GUN_FIGURES)


def records_of(units: Collection[Ship]) -> Iterator[Content]:
    ships = [unit for unit in units if unit.kind == SHIP]
    yield from (picture(ship_sheet(unit), is_half=len(ships) > 1) for unit in ships)
    if ships:
        yield headed("In pencil", ruled(("Ship", *_STATES), [(unit.name,) for unit in ships], style="form"))
    if others := [unit for unit in units if unit.kind != SHIP]:
        rows = [
            (it.name, boxes([""] * headcount(it.crew)), _arms(it), "High Martians" if it.high_martian else it.quality)
            for it in others
        ]
        yield headed(
            "Batteries and parties", ruled(("Unit", "Men", "Arms", "Quality"), rows), footnote(cells_of(others))
        )


def _arms(unit: Ship) -> str:
    for gun in unit.mounted.values():
        figures = ", ".join(f"{name} {cell(gun.weapon, name)}" for name in _GUN_FIGURES)
        return f"{gun.weapon}: {figures}, armour {gun.armour}"
    return unit.arms


class BattleKit(Kit[BattleBoard]):
    def _units(self, side: str) -> list[Ship]:
        """With one of each class that may join the city's fleet [Scenario 4]."""
        view = self.boards[side].view
        classes = reinforcements.CHOICES if view.mission == "slash" and side == view.sides[-1] else ()
        return [*view.fleet(side), *(ship(design, side, name=f"New {design}") for design in classes)]

    def set_up(self) -> Iterator[Content]:
        view = self.board.view
        if view.zones:
            yield "Roll a die for the wind: on a 1 it blows from the north, and so on clockwise."
            free = {unit.side for unit in view.units.values() if unit.name not in view.stationed}
            if told := [f"{side} sets up {_ZONES[zone]}." for side, zone in view.zones.items() if side in free]:
                yield f"{' '.join(told)} Below are the usual places, which a player may change unless they are fixed."
        else:
            yield f"The wind blows from the {DIRECTIONS[view.wind]}."
        rows = [
            (
                *(unit.side, unit.name, f"{unit.hex}{', fixed' * (unit.name in view.stationed)}"),
                *(DIRECTIONS[unit.facing] * (unit.kind == SHIP), ALTITUDES[unit.altitude]),
            )
            for unit in view.units.values()
        ]
        rows += [
            (side, name, str(place), "", ALTITUDES[height]) for name, (side, place, height) in view.moorings.items()
        ]
        yield ruled(("Side", "Unit", "Hex", "Facing", "Altitude"), rows)

    def special_rules(self) -> Iterator[str]:
        view, limit = self.board.view, self.board.view.options.turn_limit
        if view.basic:
            yield "Only the basic rules are used: no ramming, grappling or boarding."
        if view.mission in _SPECIAL_RULES:
            yield _SPECIAL_RULES[view.mission]
        yield f"Time runs out after {limit} turns." if limit else f"Time runs out after {LULL} turns with no harm done."

    def maps(self) -> Iterator[Map]:
        view, colours = self.board.view, self.board.colours
        units = (piece_of(view, unit, colours, unit.kind == SHIP) for unit in view.units.values())
        yield battle_map("Map", view.map, [*units, *devices(view, colours)])

    def counters(self) -> Iterator[Counter]:
        view = self.board.view
        units = [unit for side in self.boards for unit in self._units(side)]
        yield from (counter for unit in units for counter in counters_of(unit))
        yield from (Counter(name, MINE, mine.side) for name, mine in view.moorings.items())
        if view.mission == "raid":
            yield Counter("Landing party", PARTY, view.sides[0])
        yield from markers(sum(unit.kind in (SHIP, FLIERS) for unit in units) + len(view.moorings))

    def records(self, side: str) -> Iterator[Content]:
        view = self.board.view
        yield from records_of(self._units(side))
        if view.mission == "slash" and side == view.sides[-1]:
            rows = [(place, boxes([""] * RUIN)) for place in view.chart.city]
            yield headed("Damage to the city", ruled(("Hex", "Damage points"), rows))

    def cells(self) -> Iterator[Cell]:
        yield self.board.view.chart.cell
        yield from cells_of(self.board.view.units.values())
