"""What a design weighs and costs, and how it flies."""

from fractions import Fraction
from typing import NamedTuple

from rulesbook.core import load_table, term
from rulesbook.core.reckoning import Reckoning
from rulesbook.galleons.altitudes import ALTITUDES, GROUND, HIGH, LOW, MEDIUM, VERY_HIGH
from rulesbook.galleons.weapons import ARMOURY, STORES, gunners, rate_of_fire
from rulesbook.galleons.yard.design import POSITIONS, Design, Mount

SHIPYARD = load_table("galleons", "shipyard")
MARINES_PER_HULL = 5
_CEILINGS = ((Fraction(6, 5), VERY_HIGH), (Fraction(1), HIGH), (Fraction(4, 5), MEDIUM), (Fraction(3, 5), LOW))
_FULL_SPEED = {"steam": 6, "galley": 4}


class Item(NamedTuple):
    """A line of the yard's bill."""

    name: str
    tons: Fraction
    pounds: int


class Rating(NamedTuple):
    """`speed` is 0 for a kite, which rolls for it; `endurance` is in days."""

    tons: Fraction
    cost: int
    lift: Fraction
    ceiling: int
    speed: int
    endurance: int
    horsepower: int
    crew: dict[str, int]
    rows: tuple[int, ...]

    @property
    def men(self) -> int:
        return sum(self.crew.values())

    @property
    def knots(self) -> int:
        return 5 * self.speed

    def __repr__(self) -> str:
        speed = f"speed {self.speed}" if self.speed else "no speed of her own"
        return f"{float(self.tons):g} tons, £{self.cost:,}, {speed}, ceiling {ALTITUDES[self.ceiling]}, crew {self.men}"


def price(item: str, yard: str) -> int | None:
    """A yard's price, or None if it does not offer the item."""
    value = SHIPYARD.cell(item, yard).value
    return None if value == "-" else int(value)


def is_pivot(mount: Mount) -> bool:
    """Whether armouring it takes a turning mount [Armament]."""
    return len(mount.arcs) > 1 or rate_of_fire(mount.weapon)[0] > 1


def mount_item(mount: Mount, yard: str) -> Item:
    """A weapon with its armour: a turret adds a tenth of its weight a level, and a fifth to its price [Armament]."""
    tons = Fraction(ARMOURY.number(mount.weapon, "Weight") * (10 + mount.armour if is_pivot(mount) else 10), 10)
    cost = ARMOURY.number(mount.weapon, "Cost")
    return Item(str(mount), tons, cost * 6 // 5 if mount.armour and yard == "British" else cost)


def side_weights(design: Design) -> tuple[Fraction, Fraction]:
    """Tons of weapons to port and to starboard [Balanced Armament]."""
    port, starboard = (
        sum((mount_item(m, design.yard).tons for m in design.mounts if POSITIONS[m.position].side == side), Fraction())
        for side in ("port", "starboard")
    )
    return port, starboard


def bill(design: Design) -> list[Item]:
    """Every part's weight and price. A part that the yard does not offer is priced at nothing, and is a fault."""
    size, yard = design.hull_size, design.yard

    def part(name: str, item: str, units: int, tons_each: int | Fraction) -> Item:
        return Item(name, Fraction(units * tons_each), units * (price(item, yard) or 0))

    units = size if design.drive == "kite" else design.power
    items = [
        part("hull", design.material, size, 0),
        part("ram", "ram", size if design.ram else 0, 10),
        part("propulsion", design.propulsion, units, 5 if design.propulsion == "forced draught" else 10),
        Item("coal bunker", Fraction(10 * design.bunker), 0),
        part("armour", "armour", design.armour * size * (10 if yard == "British" else 20), 1),
        *(mount_item(mount, yard) for mount in design.mounts),
        *(
            Item(name, Fraction(count * ARMOURY.number(name, "Weight")), count * ARMOURY.number(name, "Cost"))
            for field, name in STORES.items()
            if (count := getattr(design, field))
        ),
        part("quarters", "quarters", design.marines + design.passengers, Fraction(5, 2)),
        Item("cargo", Fraction(design.cargo), 0),
    ]
    return [item for item in items if item.tons or item.pounds]


def eased_speed(drive: str, raw: int | Fraction) -> Fraction:
    """Only half of the speed above 6 (steam) or 4 (galley) counts [Rating: Speed]."""
    return Fraction(raw) - max(Fraction(), Fraction(raw) - _FULL_SPEED[drive]) / 2


def unrounded_speed(drive: str, power: int, hull_size: int) -> Reckoning[Fraction]:
    """Her speed with its fraction, and its working [Rating: Speed]."""
    effort = 6 * term(power, "(engine)") if drive == "steam" else term(power, "turncranks")
    raw = effort / term(hull_size, "(hull)")
    return raw.then(eased_speed(drive, Fraction(raw.value)), f"with the part over {_FULL_SPEED[drive]} halved")


def rated_speed(drive: str, power: int, hull_size: int) -> int:
    """Movement points, rounded down [Rating: Speed]."""
    return unrounded_speed(drive, power, hull_size).down().value


def ceiling_for(lift: Fraction) -> int:
    """The highest level that a lift value reaches; Ground if she cannot fly [Rating: Altitude]."""
    return next((height for least, height in _CEILINGS if lift >= least), GROUND)


def crew_rows(drive: str, men: int, hull_size: int) -> tuple[int, ...]:
    """The manoeuvring crew's boxes, top row first. Each row lost costs 1 speed [Maneuvering Crew Hits]."""
    if drive == "steam":
        return (1,) * men
    count, width = (3, men // 3) if drive == "kite" else (rated_speed(drive, men, hull_size), hull_size)
    lower = (width,) * (count - 1) if width else ()
    return (men - sum(lower), *lower)


def complement(design: Design) -> dict[str, int]:
    """The men aboard, by job [Rating: Crew]. Marines past five a hull size are passengers, and not counted."""
    crew = {
        "captain": 1,
        "helmsman": 1,
        "trimsman": 1,
        "signalman": 1,
        "gunners": sum(gunners(mount.weapon) for mount in design.mounts),
        "manoeuvring crew": design.hull_size if design.drive == "kite" else design.power,
        "deckhands": design.hull_size,
    }
    men, marines = sum(crew.values()), min(design.marines, MARINES_PER_HULL * design.hull_size)
    return crew | {
        "officers": men // 15,
        "petty officers": (men - 1) // 10 if design.yard == "British" else 0,
        "marines": marines - marines // 10,
        "marine officers": marines // 10,
    }


def rate(design: Design) -> Rating:
    """A design's figures, legal or not. `faults` says whether a yard would build it."""
    items, crew, drive = bill(design), complement(design), design.drive
    tons = sum((item.tons for item in items), Fraction())
    lift = 100 * design.hull_size / max(tons, Fraction(1))
    steam = design.power if drive == "steam" else 0
    return Rating(
        tons,
        sum(item.pounds for item in items),
        lift,
        ceiling_for(lift),
        0 if drive == "kite" else rated_speed(drive, design.power, design.hull_size),
        10 * design.bunker // steam if steam else 0,
        125 * steam,
        crew,
        crew_rows(drive, crew["manoeuvring crew"], design.hull_size),
    )
