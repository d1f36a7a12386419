"""Prize money, repairs and refits, in whole pounds [Money]."""

from collections import Counter
from functools import lru_cache

from rulesbook.core import Dice, load_table, noted, term
from rulesbook.core.figures import Figures
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.weapons import ARMOURY, STORES
from rulesbook.galleons.yard.design import Design
from rulesbook.galleons.yard.rating import bill, mount_item, rate

CARGOES = load_table("galleons", "cargoes")
LADEN = "per cent of her hold"
ADVANCE = 30_000
HULL, MACHINERY = "hull", "propulsion"


def auction_price(design: Design) -> int:
    return rate(design).cost // 2


def cargo_tons(design: Design) -> int:
    """What a prize proves to have in her hold."""
    return design.cargo * CARGOES.number(LADEN) // 100


def cargo_value(tons: int, dice: Dice) -> int:
    if not tons:
        return 0
    value = term(tons, "tons") * term(dice.roll("the price of the cargo"), "(the die)") * term(100, "pounds")
    return noted("Price of the cargo", value.down())


def captains_share(proceeds: int) -> int:
    return proceeds // 10


def replacement_cost(weapon: str) -> int:
    """Half the price of a weapon or store."""
    return ARMOURY.number(weapon, "Cost") // 2


def _price_of(design: Design, part: str) -> int:
    return sum(item.pounds for item in bill(design) if item.name == part)


def hull_repair_cost(design: Design, hits: int) -> int:
    """Each box costs a tenth of its share of the hull's price."""
    return hits * _price_of(design, HULL) // (10 * design.hull_size * max(1, rate(design).ceiling))


def damage_bill(ship: Ship) -> dict[str, int]:
    """Each damaged part, and what the yard asks to mend it."""
    design, found = ship.design, {}
    if ship.hull_hits:
        found[HULL] = hull_repair_cost(design, ship.hull_hits)
    if ship.screws or ship.blown:
        found[MACHINERY] = _price_of(design, MACHINERY) // 2
    for (label, gun), mount in zip(ship.guns.items(), design.mounts, strict=False):
        if gun.is_lost:
            new = term(mount_item(mount, design.yard).pounds, "pounds when new")
            found[label] = noted("Price of a replacement", (new / 2).down())
    return found


def repair_bill(ship: Ship) -> dict[str, int]:
    """Her damage, and the stores that she has used."""
    found = damage_bill(ship)
    for store, name in STORES.items():
        if (missing := getattr(ship.design, store) - ship.stores.get(store, 0)) > 0:
            found[name] = missing * replacement_cost(name)
    return found


def mend(ship: Ship, part: str) -> None:
    if part == HULL:
        ship.hull_hits = 0
    elif part == MACHINERY:
        ship.screws, ship.blown, ship.jury_rig = 0, False, False
    elif part in ship.guns:
        ship.set_gun(part, ship.guns[part]._replace(state=""))
    else:
        store = next(field for field, name in STORES.items() if name == part)
        ship.stores = ship.stores | {store: getattr(ship.design, store)}


@lru_cache(maxsize=256)
def refit_cost(old: Design, new: Design, figures: Figures) -> int:
    """The full price of whatever is added. Nothing is paid back for what comes out."""
    before, after = Counter[str](), Counter[str]()
    for totals, design in ((before, old), (after, new)):
        for item in bill(design):
            totals[design.propulsion if item.name == MACHINERY else item.name.partition(" (")[0]] += item.pounds
    return sum((after - before).values())
