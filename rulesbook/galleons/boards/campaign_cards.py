"""The captain's purse, ship and ledger."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from rulesbook.core import Hex, counted
from rulesbook.core.markup import html_table
from rulesbook.galleons.altitudes import ALTITUDES
from rulesbook.galleons.battle.crew import headcount
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.campaign.atlas import atlas
from rulesbook.galleons.campaign.encounters import encounter_number, types_on
from rulesbook.galleons.campaign.money import repair_bill
from rulesbook.galleons.campaign.state import WEEK, Campaign
from rulesbook.galleons.weapons import STORES
from rulesbook.tabletop import Boxes, Card, Fact


def pounds(sum_: int) -> str:
    return f"£{sum_:,}"


def _tallied(names: Counter[str]) -> str:
    return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in names.items())


def armament(ship: Ship) -> str:
    return _tallied(Counter(gun.weapon for gun in ship.mounted.values())) or "none"


def qualities(ship: Ship) -> str:
    design = ship.design
    traits = {
        design.drive: True,
        f"speed {ship.speed}": design.drive != "kite",
        f"ceiling {ALTITUDES[ship.ceiling]}": True,
        f"armour {design.armour}": design.armour,
        "ram": design.ram,
        **{f"{STORES[store]} ×{count}": count for store, count in ship.stores.items()},
    }
    return ", ".join(trait for trait, holds in traits.items() if holds)


def ship_rows(ship: Ship) -> Iterator[Fact | Boxes]:
    men = max(headcount(ship.complement), ship.men)
    yield Boxes("Hull", ship.top * ship.size, ship.hull_hits)
    yield Boxes("Crew", men, men - ship.men)
    yield Fact("Guns", armament(ship))
    yield Fact("Has", qualities(ship))
    if bill := repair_bill(ship):
        yield Fact("Repairs", f"{pounds(sum(bill.values()))}: {', '.join(bill)}", is_harm=True)


def purse(view: Campaign) -> Iterator[Fact | Boxes]:
    goal, days, left = view.options.goal, view.options.weeks * WEEK, max(0, view.days_left)
    earned = pounds(view.earned) + (f" of {pounds(goal)}" if goal else "")
    yield Fact("Purse", f"{pounds(view.money)} · {earned} earned")
    yield Boxes("Time", days, days - left, told=f"{counted(left, 'day')} left")
    if view.prizes:
        yield Fact("Prizes", _tallied(Counter(prize.design.name for prize in view.prizes)))


def captains_card(view: Campaign, colour: str) -> Card:
    if view.ship:
        return Card(view.ship.design.name, colour, f"{view.quality} crew", [*purse(view), *ship_rows(view.ship)])
    if view.trek:
        return Card(
            "On foot", colour, counted(view.trek.weeks, "week"), [*purse(view), Fact("Men", str(view.trek.men))]
        )
    return Card("The captain", colour, "no ship", list(purse(view)))


def hex_card(place: Hex) -> Card:
    land = atlas().lands[place]
    rows = [Fact("Terrain", land.terrain), Fact("Territory", land.territory), Fact("On foot", land.standing)]
    moving, patrolling = (encounter_number(land.territory, is_patrol) for is_patrol in (False, True))
    if moving or patrolling:
        met = dict.fromkeys(kind for die in range(1, 7) for kind in types_on(land.territory, die))
        rows += [Fact("Meeting", f"on {moving} or less, or {patrolling} on patrol"), Fact("With", ", ".join(met))]
    else:
        rows.append(Fact("Meeting", "none"))
    return Card(land.city or f"Hex {place}", note=str(place) if land.city else "", rows=rows)


def ledger(view: Campaign) -> str:
    balances = accumulate(entry.pounds for entry in view.ledger)
    rows = [(e.day, e.what, f"{e.pounds:+,}", f"{total:,}") for e, total in zip(view.ledger, balances, strict=True)]
    styles = [f"padding:2px 10px;text-align:{side}" for side in ("right", "left", "right", "right")]
    return html_table(("Day", "Ledger", "£", "Balance"), rows, styles)
