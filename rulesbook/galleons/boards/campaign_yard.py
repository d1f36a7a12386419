"""Buying, mending and altering a ship: what it costs, what it replaces, and the slips at Parhoon."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil, sqrt

from rulesbook.core import Action, Bar, Menu
from rulesbook.core.errors import RulesbookError
from rulesbook.core.figures import IN_FORCE
from rulesbook.galleons.altitudes import ALTITUDES
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.boards.campaign_cards import pounds
from rulesbook.galleons.boards.campaign_chart import NEUTRAL, PAPER
from rulesbook.galleons.boards.silhouettes import silhouette
from rulesbook.galleons.campaign.atlas import HOME
from rulesbook.galleons.campaign.dockyard import START, Commission, Refit, Repair, catalogue, quote
from rulesbook.galleons.campaign.money import auction_price, captains_share, cargo_tons, refit_cost
from rulesbook.galleons.campaign.port import Auction
from rulesbook.galleons.campaign.state import Campaign
from rulesbook.galleons.yard.design import Design
from rulesbook.galleons.yard.files import load_design
from rulesbook.tabletop import Draft, Line, Pane, Patch, Piece, Point, Series, Shape, Text

_FILE = "my-ship.json"  # as the shipyard first names it
_STONE, _TIMBER = "light-dark(#e9d3b3,#2f251d)", "light-dark(#c9a67e,#54402e)"


class Unreadable(Series[Campaign]):
    """It stands for an order whose design file would not open."""

    reason: str

    def bar(self, view: Campaign) -> Bar:
        return Bar(START, "{}", self.reason)

    def __str__(self) -> str:
        return "Use this design"


def _read(kind: Callable[[Design], Action], path: str) -> Action:
    try:
        return kind(load_design(path.strip().strip('"')))
    except RulesbookError as error:
        return Unreadable(str(error))


def from_a_file(kind: Callable[[Design], Action]) -> Draft:
    """With a box in which to type the file's name."""
    return Draft.of(Menu("", partial(_read, kind), {"design file": ()}, only=[(_FILE,)]))


def refits(orders: Sequence[Refit]) -> Draft:
    """The first, with a dial for the others."""
    by_note = {order.note: order for order in orders}
    return Draft.of(Menu("", by_note.__getitem__, {"refit": list(by_note)}))


def price_of(view: Campaign, order: Action | None) -> int | None:
    """None if it is no purchase, or if the yard would not take it on."""
    match order:
        case Commission():
            return price if isinstance(price := quote(order.design), int) else None
        case Refit() if view.ship and isinstance(quote(order.design), int):
            return refit_cost(view.ship.design, order.design, IN_FORCE.get())
        case Repair() if view.ship:
            return sum(order.work(view.ship).values())
        case Auction(buy=True):
            return auction_price(view.prizes[0].design)
    return None


def bought(view: Campaign, order: Action | None) -> Ship | None:
    """The ship that a purchase would leave him with, if it is another."""
    if isinstance(order, Commission | Refit) and price_of(view, order) is not None:
        return ship(order.design)
    return view.prizes[0] if order == Auction(buy=True) else None


def takings(prize: Ship) -> str:
    share = pounds(captains_share(auction_price(prize.design)))
    return f"{share}, and a tenth of her cargo" if cargo_tons(prize.design) else share


def terms(view: Campaign, order: Action) -> Iterator[str]:
    if (price := price_of(view, order)) is not None:
        yield f"That leaves {pounds(view.money - price)}."
    if isinstance(order, Auction):
        yield f"Your share is {takings(view.prizes[0])}."
    if isinstance(order, Repair) and view.ship:
        yield f"Mends: {', '.join(order.work(view.ship))}."
    if view.ship and (new := bought(view, order)):
        if not isinstance(order, Refit):
            yield f"She replaces your {view.ship.design.name}, for which you get nothing."
        elif new.ceiling < view.ship.ceiling:
            yield f"Her ceiling falls to {ALTITUDES[new.ceiling]}."


def _slip(at: Point) -> Iterator[Shape]:
    x, y = at
    yield Patch([[(x - 0.47, y + 0.36), (x + 0.47, y + 0.36), (x + 0.47, y - 0.58), (x - 0.47, y - 0.58)]], _STONE)
    for across in (-0.2, -0.07, 0.07, 0.2):
        yield Line([(x + across, y - 0.17), (x + across, y + 0.25)], _TIMBER, 3)


def berths(view: Campaign) -> dict[str, Commission]:
    """The cheapest first, by the key of the piece that stands for each."""
    orders = sorted(catalogue(view), key=lambda order: price_of(view, order) or 0)
    return {f"slip {number}": order for number, order in enumerate(orders, 1)}


def slips(view: Campaign, chosen: Action | None, colour: str) -> Pane:
    """Every ship that the yard builds, with her price. Those that he cannot have are faint."""
    offered = berths(view)
    across = ceil(sqrt(len(offered))) or 1
    scenery: list[Shape] = []
    pieces = []
    for index, (key, order) in enumerate(offered.items()):
        new, (down, x) = ship(order.design), divmod(index, across)
        price, is_barred = pounds(price_of(view, order) or 0), bool(order.bar(view))
        ink = NEUTRAL if is_barred else ""
        scenery += _slip((x, -down))
        scenery.append(Text((x, -down - 0.31), new.design.name, ink, 13, is_bold=True))
        scenery.append(Text((x, -down - 0.31), f"{new.design.drive} · {price}", ink, 12, shift=(0, 17)))
        pieces.append(
            Piece(
                key,
                (x, 0.04 - down),
                silhouette(new),
                NEUTRAL if is_barred else colour,
                heading=90,
                size=min(1.7, 1.1 + new.size / 16),
                lift=3,
                is_faint=is_barred,
                is_due=order == chosen,
                is_fixed=True,
                told=f"{new.design.name}, {price}",
            )
        )
    focus = -0.45, 0.45 - ceil(len(offered) / across), across - 0.55, 0.35
    title = f"The yard at {HOME}"
    return Pane("yard", focus, PAPER, tuple(scenery), pieces=pieces, title=title, scales=(0.001, 190), follows=True)
