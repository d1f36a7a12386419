"""Everything that would stop a yard from building a design."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import category

from rulesbook.core.errors import BadInput
from rulesbook.galleons.weapons import HALE, LOB, MAXIM, MOUNTED, PORTABLE, SMUTTS, STORES, maker
from rulesbook.galleons.yard.design import ASPECTS, BOW, MATERIALS, POSITIONS, PROPULSIONS, STERN, YARDS, Design, Mount
from rulesbook.galleons.yard.rating import is_pivot, price, rate, side_weights

MAX_NAME, MAX_MOUNTS, MAX_ARMOUR = 40, 60, 20
TONS_PER_HULL = 160
RANGES = {
    "hull_size": (1, 50),
    "power": (0, 500),
    "bunker": (0, 500),
    "armour": (0, MAX_ARMOUR),
    **dict.fromkeys(STORES, (0, 100)),
    "marines": (0, 1000),
    "passengers": (0, 1000),
    "cargo": (0, 8000),
}
# The rule that governs each field of a design.
RULES = {
    **dict.fromkeys(("name", "yard"), "Basic Design"),
    **dict.fromkeys(("hull_size", "material", "ram", "cargo"), "Hull Size"),
    **dict.fromkeys(("propulsion", "power"), "Propulsion"),
    "bunker": "Coal Bunker",
    "armour": "Armor",
    "mounts": "Armament",
    **dict.fromkeys(STORES, "Exotic Weaponry"),
    **dict.fromkeys(("marines", "passengers"), "Additional Crew"),
}


class Fault(NamedTuple):
    """`field` is a path into the design, such as `mounts.2.weapon`; mounts count from 0."""

    field: str
    rule: str
    text: str

    def __repr__(self) -> str:
        return f"{self.field}: {self.text} [{self.rule}]"


class IllegalDesign(BadInput):
    """A design that breaks the shipyard's rules. `faults` lists every way in which it does."""

    def __init__(self, what: str, faults: Sequence[Fault]) -> None:
        super().__init__(what, faults)
        self.what, self.faults = what, tuple(faults)

    def __str__(self) -> str:
        return "\n".join([f"{self.what} cannot be built.", *map(repr, self.faults)])


def _fault(field: str, text: str, rule: str = "") -> Fault:
    return Fault(field, rule or RULES[field.partition(".")[0]], text)


def _among(field: str, value: object, known: Sequence[str]) -> Iterator[Fault]:
    if value not in known:
        yield _fault(field, f"{value!r} is not one of: {', '.join(filter(None, known))}.")


def _within(field: str, value: object, low: int, high: int) -> Iterator[Fault]:
    if type(value) is not int or not low <= value <= high:
        yield _fault(field, f"It must be a whole number from {low} to {high}, not {value!r}.")


def misreadings(design: Design) -> list[Fault]:
    """Names and numbers that mean nothing to a yard. A design with any of these cannot even be rated."""
    found = []
    name = design.name if isinstance(design.name, str) else ""
    if not name.strip() or len(name) > MAX_NAME or any(category(letter) in ("Cc", "Cs", "Cn") for letter in name):
        found.append(_fault("name", f"A name has 1 to {MAX_NAME} characters, on one line."))
    for field, known in (("yard", YARDS), ("material", MATERIALS), ("propulsion", PROPULSIONS)):
        found += _among(field, getattr(design, field), known)
    for field, (low, high) in RANGES.items():
        found += _within(field, getattr(design, field), low, high)
    if len(design.mounts) > MAX_MOUNTS:
        return [*found, _fault("mounts", f"A design has at most {MAX_MOUNTS} weapons.")]
    for i, mount in enumerate(design.mounts):
        found += _among(f"mounts.{i}.weapon", mount.weapon, MOUNTED)
        found += _among(f"mounts.{i}.position", mount.position, tuple(POSITIONS))
        found += _within(f"mounts.{i}.armour", mount.armour, 0, MAX_ARMOUR)
        found += _among(f"mounts.{i}.fixed", mount.fixed, ("", *ASPECTS))
        found += _among(f"mounts.{i}.angle", mount.angle, ("", "up", "down"))
    return found


def positions_for(weapon: str) -> tuple[str, ...]:
    """Where a weapon may be mounted [Armament, Exotic Weaponry]."""
    special = {LOB: ("turntable",), SMUTTS: (BOW,), HALE: ASPECTS, **dict.fromkeys(PORTABLE, ("portable",))}
    return special.get(weapon) or tuple(p for p in POSITIONS if p not in (BOW, STERN, "turntable", "portable"))


def _hull(design: Design) -> Iterator[Fault]:
    for field in ("material", "propulsion"):
        if price(getattr(design, field), design.yard) is None:
            yield _fault(field, f"A {design.yard} yard does not offer {getattr(design, field)}.")
    if design.armour and design.yard == "British" and design.material == "wood":
        yield _fault("armour", "Armour plate needs a steel hull.", "Hull Size")
    rating, most = rate(design), TONS_PER_HULL * design.hull_size
    if rating.tons > most:
        yield _fault("hull_size", f"She weighs {float(rating.tons):g} tons, and this hull carries {most} at most.")
    if not rating.ceiling:
        yield _fault("hull_size", "With a lift value under 0.6 she cannot fly.", "Rating: Altitude")
    if design.drive == "kite" and design.power:
        yield _fault("power", "A kite has neither engine nor turncranks.")
    if design.drive != "kite" and not rating.speed:
        yield _fault("power", "This is too little to move so large a hull.")
    if design.drive == "steam" and design.bunker < 2 * design.power:
        yield _fault("bunker", f"An engine of size {design.power} needs a bunker of at least {2 * design.power}.")
    if design.drive != "steam" and design.bunker:
        yield _fault("bunker", "Only a steamer carries coal.")


def _mount(design: Design, mount: Mount, field: str) -> Iterator[Fault]:
    if design.yard == "Martian" and maker(mount.weapon) == "British":
        yield _fault(f"{field}.weapon", f"A Martian yard cannot fit the British {mount.weapon}.")
    if mount.position not in (places := positions_for(mount.weapon)):
        yield _fault(f"{field}.position", f"The {mount.weapon} goes in one of: {', '.join(places)}.")
    if mount.fixed and (mount.fixed not in POSITIONS[mount.position].arcs or mount.weapon in (LOB, *PORTABLE)):
        yield _fault(f"{field}.fixed", f"The {mount} cannot be fixed to fire to {mount.fixed}.")
    if bool(mount.angle) != (mount.weapon == HALE):
        yield _fault(f"{field}.angle", "Hale Rockets, and nothing else, are angled up or down.", "Exotic Weaponry")
    if not mount.armour:
        return
    if mount.weapon in (HALE, *PORTABLE):
        yield _fault(f"{field}.armour", f"The {mount} stands on the open deck.")
    elif design.yard == "British" and design.material == "wood":
        yield _fault(f"{field}.armour", "Armour plate needs a steel hull.", "Hull Size")
    elif design.yard == "Martian" and is_pivot(mount):
        yield _fault(f"{field}.armour", f"A Martian yard protects only fixed, single-shot guns: not the {mount}.")
    elif design.yard == "Martian" and mount.armour != design.armour:
        yield _fault(f"{field}.armour", f"A gunport has the hull's own protection, {design.armour}.")


def _armament(design: Design) -> Iterator[Fault]:
    taken: dict[str, Mount] = {}
    for i, mount in enumerate(design.mounts):
        yield from _mount(design, mount, f"mounts.{i}")
        halves = POSITIONS[mount.position].halves
        if rival := next((taken[half] for half in halves if half in taken), None):
            yield _fault(f"mounts.{i}.position", f"The {mount} needs a pivot that the {rival} has taken.")
        taken |= dict.fromkeys(halves, mount)
    port, starboard = side_weights(design)
    if port != starboard:
        text = f"Weapons weigh {float(port):g} tons to port and {float(starboard):g} to starboard; they must match."
        yield _fault("mounts", text, "Balanced Armament")


def _exotics(design: Design) -> Iterator[Fault]:
    fitted, size, rule = Counter(mount.weapon for mount in design.mounts), design.hull_size, "Exotic Weaponry"
    for weapon, its_rule in ((LOB, rule), (SMUTTS, rule), (MAXIM, "Maxim Guns")):
        if fitted[weapon] > 1:
            yield _fault("mounts", f"A ship carries one {weapon} at most.", its_rule)
    if fitted[HALE] > size:
        yield _fault("mounts", f"This hull has room for {size} rocket batteries.", rule)
    if fitted[HALE] and design.material == "wood":
        yield _fault("mounts", "Rockets would set a wooden ship alight.", rule)
    if design.liquid_fire > size:
        yield _fault("liquid_fire", f"This hull has room for {size} racks.")
    if design.torpedoes + design.mines > size:
        yield _fault("mines" if design.mines else "torpedoes", f"This hull stows {size} torpedoes and mines in all.")
    if fitted[SMUTTS] and design.drive != "steam":
        yield _fault("mounts", "A Smutts Discharger works by steam.", "Smutts Dischargers")
    if design.torpedoes and not fitted[SMUTTS]:
        yield _fault("torpedoes", "Torpedoes need a Smutts Discharger.")
    for field, name in STORES.items():
        if getattr(design, field) and design.yard == "Martian" and maker(name) == "British":
            yield _fault(field, f"A Martian yard cannot supply the British {name}.", "Armament")


def faults(design: Design) -> list[Fault]:
    """Every rule that a design breaks; none if it is legal."""
    return misreadings(design) or [*_hull(design), *_armament(design), *_exotics(design)]


def approved(design: Design) -> Design:
    """`design`, or `IllegalDesign` with all its faults."""
    if found := faults(design):
        raise IllegalDesign(f"The design {design.name!r}", found)
    return design
