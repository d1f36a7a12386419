"""A whole .blk file as a blueprint."""

from dataclasses import replace
from os import PathLike

from rulesbook.battlespace.construction import formulas
from rulesbook.battlespace.construction.blueprint import MAX_COUNT, Blueprint
from rulesbook.battlespace.construction.formulas import Hull
from rulesbook.battlespace.construction.megamek.armament import armed
from rulesbook.battlespace.construction.megamek.armor import armored
from rulesbook.battlespace.construction.megamek.blocks import BLK_LIMIT, Blocks
from rulesbook.battlespace.construction.megamek.interior import crewed, fitted, read_transporters, stowed
from rulesbook.battlespace.construction.megamek.notes import Converted, Notes, quoted
from rulesbook.battlespace.construction.megamek.words import key, words
from rulesbook.battlespace.craft.design import MAX_NAME
from rulesbook.core.errors import BadInput, FileError
from rulesbook.core.files import read_bytes

_SHAPES: dict[str, Hull] = {"spheroid": "spheroid", "aerodyne": "aerodyne"}
_LARGER: dict[str, Hull] = {"jumpship": "jumpship", "warship": "warship"}
_USUAL_CORE = {"jumpship": 0, "warship": 1}  # the codes of <kf_core>


def load_blk(path: str | PathLike[str]) -> Converted:
    """Convert a MegaMek DropShip, JumpShip or WarShip, and list what differs. The file is only read."""
    return decode_blk(read_bytes(path, BLK_LIMIT), str(path))


def decode_blk(content: bytes, name: str) -> Converted:
    """The ship in a file's `content`. `name` names the file in any error."""
    if len(content) > BLK_LIMIT:
        raise FileError(f"{name} is too large for a MegaMek file: the limit is {BLK_LIMIT:,} bytes.")
    notes = Notes()
    try:
        blocks = Blocks(content, notes)
        plan = _hull(blocks, notes)
        bays = read_transporters(blocks, plan.clan, notes)
        for part in (_powered, _jumping, armored, armed):
            plan = part(plan, blocks, notes)
        plan = stowed(crewed(fitted(plan, blocks, bays, notes), blocks, bays, notes), bays, notes)
    except BadInput as fault:
        raise FileError(f"{name} cannot be opened. {fault}") from None
    blocks.note_the_rest()
    return Converted(plan, notes)


def _kind(blocks: Blocks) -> Hull:
    unit, shape = blocks.text("UnitType"), blocks.text("motion_type", "")
    if key(unit) in _LARGER:
        return _LARGER[key(unit)]
    if key(unit) != "dropship":
        raise BadInput(f"Its <UnitType> is {quoted(unit)}. Only DropShips, JumpShips and WarShips can be converted.")
    if key(shape) not in _SHAPES:
        raise BadInput(f"A DropShip's <motion_type> block must say Spheroid or Aerodyne, not {quoted(shape)}.")
    return _SHAPES[key(shape)]


def _name(blocks: Blocks, notes: Notes) -> str:
    given = " ".join(f"{blocks.text('Name')} {blocks.text('Model', '')}".split())
    name = "".join(it if it.isprintable() and it != "\ufffd" else "?" for it in given[:MAX_NAME]).strip()
    if name != given:
        notes.changed.append(f"The name is {quoted(name)}: it can have {MAX_NAME} letters, and they must be readable.")
    return name


def _hull(blocks: Blocks, notes: Notes) -> Blueprint:
    kind = _kind(blocks)
    name, tons, (lightest, heaviest) = _name(blocks, notes), blocks.number("tonnage"), formulas.MASS_LIMITS[kind]
    if not lightest <= tons <= heaviest:
        hull = f"The book's {formulas.HULLS[kind]} hulls are from {lightest:,} to {heaviest:,} tons"
        raise BadInput(f"{hull}, and the <tonnage> block says {tons:,}.")
    thrust: float
    if kind == "jumpship":
        thrust = formulas.STATION_KEEPING[0]
        if given := blocks.number("SafeThrust", 0):
            notes.changed.append(f"Safe Thrust: none, not {given}. A JumpShip only keeps station.")
    else:
        thrust = notes.held("Safe Thrust", blocks.number("SafeThrust"), 1, formulas.MAX_SAFE_THRUST)
    limits = formulas.integrity_limits(kind, tons, thrust)
    integrity = notes.held("Structural Integrity", blocks.number("structural_integrity"), *limits)
    technology = key(blocks.text("type"))  # such as "Clan Level 2" or "Mixed (IS Chassis)"
    clan, military = "clan" in technology, bool(blocks.number("designtype", 1))
    if not clan and "is" not in technology and "innersphere" not in technology:
        raise BadInput(f"The <type> block must say IS or Clan, not {quoted(blocks.text('type'))}.")
    if kind in _SHAPES and not blocks.has("designtype"):
        notes.assumed.append("It is a military ship, as the file has no <designtype> block.")
    if key(blocks.text("clan_engine", str(clan))) != key(str(clan)) and kind in _SHAPES:
        notes.changed.append(f"The engine is of {'Clan' if clan else 'Inner Sphere'} make, like the hull.")
    return Blueprint(name, kind, tons, thrust, clan, military, integrity=integrity if limits[1] > 1 else 0)


def _powered(plan: Blueprint, blocks: Blocks, notes: Notes) -> Blueprint:
    """The tons of fuel and the number of heat sinks stay as they are [Converting AeroTech Craft]."""
    rates = words()["fuel"]["dropship" if plan.is_dropship else "larger"]
    a_ton = next(points for least, points in reversed(rates) if plan.tons >= least)
    given = blocks.number("fuel")
    if (fuel := round(given / a_ton, 1)) > formulas.HEAVIEST:
        raise BadInput(f"The <fuel> block comes to {fuel:,.0f} tons, more than any ship weighs.")
    points = f"{int(fuel * formulas.thrust_per_ton(plan.kind, plan.tons)):,} Thrust Points"
    notes.changed.append(f"Fuel: {points} by the book, from the {fuel:,.10g} tons that the file's {given:,} weigh.")
    free = plan.heat_sinks
    if (sinks := blocks.number("heatsinks", most=MAX_COUNT)) < free:
        notes.changed.append(f"Heat sinks: {free:,}, not {sinks:,}. The book's engine comes with that many.")
    is_double = bool(blocks.number("sink_type", most=1))
    return replace(plan, fuel_tons=fuel, extra_sinks=max(0, sinks - free), double_sinks=is_double)


def _jumping(plan: Blueprint, blocks: Blocks, notes: Notes) -> Blueprint:
    if plan.is_dropship:
        return plan
    if blocks.number("kf_core", _USUAL_CORE[plan.kind]) != _USUAL_CORE[plan.kind]:
        core = "compact" if plan.kind == "warship" else "standard"
        notes.stand_ins.append(f"Its kind of K-F drive: the book lacks it, so a {core} core stands in.")
    if not blocks.number("sail", 1):
        notes.changed.append("It has a jump sail, as the book gives one to every ship that jumps.")
    return replace(plan, lithium_battery=bool(blocks.number("lithium-fusion", int(blocks.has("lithium-fusion")))))
