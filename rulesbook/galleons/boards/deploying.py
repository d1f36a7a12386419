"""Setting up on the map."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from rulesbook.core import Action, Actions, Hex, Menu
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.galleons.altitudes import ALTITUDES
from rulesbook.galleons.battle.aspects import bearing
from rulesbook.galleons.battle.charts import CENTRE
from rulesbook.galleons.battle.deployment import Deploy, Place, Prepare, preparations, zone
from rulesbook.galleons.boards.handling import POINTS, Handling
from rulesbook.galleons.boards.picture import piece_of
from rulesbook.galleons.boards.silhouettes import MINE
from rulesbook.tabletop import Draft, Hand, Piece, Prompt, Shape, Spot
from rulesbook.tabletop.colours import NEUTRAL
from rulesbook.tabletop.hexes import hex_spot


def _place(name: str, place: Hex, point: str, altitude: str) -> Place:
    return Place(name, place, DIRECTIONS[POINTS.index(point)], altitude)


def _on_the_map(menu: Menu) -> Menu:
    """The hex is picked on the board, so it has no dial."""
    ways = [POINTS[DIRECTIONS.index(way)] for way in menu.axes["facing"]]
    axes = {"_hex": menu.axes["hex"], "facing": ways, "altitude": menu.axes["altitude"]}
    return Menu("Facing and altitude", partial(_place, str(menu.subject)), axes, menu.subject)


class Deployment(Handling):
    steps = ("deploy",)

    def restated(self, actions: Sequence[Action]) -> Sequence[Action]:
        assert isinstance(actions, Actions)
        return Actions(*(_on_the_map(part) if isinstance(part, Menu) else part for part in actions.parts))

    @cached_property
    def _entries(self) -> dict[Hex, Prepare]:
        """The hexes of the other edges that the side may come in by."""
        view, own = self.view, set(zone(self.view, self.view.side))
        orders = [it for it in preparations(view) if isinstance(it, Prepare) and it.choice == "enter"]
        return {place: it for it in orders for place in view.chart.edges[it.subject] if place not in own}

    def first_piece(self, last: str | None) -> str | None:
        return next(map(str, self.offers.pieces), None)

    def spots(self, hand: Hand) -> Sequence[Spot]:
        draft = self.offers.first(Place, piece=hand.piece) if hand.piece else None
        places = sorted(draft.menu.axes["_hex"]) if draft and draft.menu else ()
        others = [hex_spot(place, NEUTRAL, str(order)) for place, order in self._entries.items()]
        return [hex_spot(place, self.colour) for place in places] + others

    def order_at(self, hand: Hand, place: Hex) -> Draft | None:
        if place in self._entries:
            return Draft(self._entries[place])
        if hand.piece is None or (draft := self.offers.first(Place, piece=hand.piece)) is None:
            return None
        if hand.draft and "_hex" in hand.draft.picks:
            if hand.draft.picks["_hex"] == place:
                return hand.draft
            draft = hand.draft
        view = self.view
        foes = [unit.hex for unit in view.enemies(view.teams[view.side]) if unit.side not in view.waiting]
        goal = min(foes, key=place.distance, default=CENTRE)
        facing = min(draft.choices("facing"), key=lambda it: -abs(bearing(place, POINTS.index(it), goal) - 180))
        return draft.turned(_hex=place, facing=facing)

    def way_out(self, hand: Hand) -> Draft | None:
        return None

    def prompt(self, hand: Hand) -> Prompt:
        if hand.piece is None:
            return Prompt("Set up.", "Take up a piece to move it, or accept these places.")
        edges = " A grey hex changes your edge." * bool(self._entries)
        return Prompt(f"Place {hand.piece}.", f"Pick a marked hex, or accept these places.{edges}")

    def ghost(self, order: Action) -> Iterator[Shape]:
        if isinstance(order, Place):
            unit = self.view.units.get(order.unit)
            piece = piece_of(self.view, unit, self.colours) if unit else Piece("", (0, 0), MINE, self.colour, size=0.5)
            yield piece._replace(at=order.hex.centre, heading=60 * DIRECTIONS.index(order.facing))

    def tip(self, order: Action) -> Iterator[str]:
        if isinstance(order, Place):
            unit, ground = self.view.units.get(order.unit), self.view.chart.heights[order.hex]
            facing = f", facing {order.facing}" if unit and unit.rows else ""
            yield f"Hex {order.hex}: {order.altitude}{facing}"
            if ground:
                yield f"The land here is at {ALTITUDES[ground]}"
        elif not isinstance(order, Deploy):
            yield str(order)

    def verb(self, order: Action) -> str:
        if isinstance(order, Prepare) and order.choice == "mine":
            return f"Mine to {order.subject}"
        return "Place here" if isinstance(order, Place) else str(order)
