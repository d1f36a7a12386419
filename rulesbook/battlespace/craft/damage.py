"""Marking a hit on a record sheet, and the rolls that it sets off."""

from math import ceil
from typing import NamedTuple

from rulesbook.battlespace.craft.craft import FUEL_PER_BOX, Craft, bays_under
from rulesbook.battlespace.craft.fuel import drawing_on_holds, fuel_bays
from rulesbook.battlespace.craft.grid import BLOCK, COLUMNS, column_name, damage_groups
from rulesbook.core import Cell, Check, Dice, Log, Total, load_table
from rulesbook.core.errors import whole_number

ANGLES = load_table("battlespace", "critical-angle")

# Where a shot comes from, as on a clock face with the nose at 12. Odd hours are the corners of the hex.
FACING_HOUR = {
    "nose": 12, "hull": 12, "fore-right": 2, "right": 3, "aft-right": 4,
    "aft": 6, "aft-left": 8, "left": 9, "fore-left": 10,
}  # fmt: skip
EXPLOSION_NUMBER = 4


class Location(NamedTuple):
    """The two dice that place a group of damage, each with its modifier."""

    half: Total
    across: Total
    cells: tuple[Cell, ...]

    @property
    def column(self) -> int:
        return (COLUMNS // 2 if self.half.value > 3 else 0) + min(max(self.across.value, 1), 6) - 1

    def __str__(self) -> str:
        return column_name(self.column)


class Group(NamedTuple):
    """So many `points` of penetrating damage, and the boxes that they cross out."""

    points: int
    location: Location
    boxes: tuple[int, ...]

    @property
    def wasted(self) -> int:
        return self.points - len(self.boxes)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.location.cells

    def __str__(self) -> str:
        return f"A 12-point block on {self.location}" if self.points == BLOCK else f"{self.points} down {self.location}"


def _location(hour: int | None, dice: Dice) -> Location:
    cells = (ANGLES.cell(hour, "first die"), ANGLES.cell(hour, "second die")) if hour else ()
    first, second = [int(cell.value) for cell in cells] or (0, 0)
    half = Total.of(("die", dice.roll("the half of the Critical Damage box")), ("angle", first))
    return Location(half, Total.of(("die", dice.roll("the critical column")), ("angle", second)), cells)


def critical_column(hour: int | None, dice: Dice) -> int:
    """Roll for the column, 0 to 11, that a group strikes. With no `hour`, the dice are not modified."""
    return _location(hour, dice).column


def mark_critical(
    craft: Craft, points: int, hour: int | None, dice: Dice, log: Log | None = None, is_bay: bool = True
) -> Craft:
    """Cross out one hit's penetrating damage. Its effects wait for `settle` [Critical Damage]."""
    grid, marked = craft.grid, craft.marked
    for size in damage_groups(points, is_bay):
        location = _location(hour, dice)
        boxes = grid.block(marked, location.column) if size == BLOCK else grid.column(marked, location.column, size)
        marked |= sum(1 << box for box in boxes)
        if log:
            group, cells = Group(size, location, tuple(boxes)), tuple(grid.cells[box] for box in boxes)
            struck = ", ".join(dict.fromkeys(cell.value for cell in cells)) or "nothing left to break"
            told = "{} of {}: {}." + " Points wasted: {}." * bool(group.wasted)
            log.add("Critical Damage", told, group, craft, struck, group.wasted, rests_on=cells)
    return craft.with_marks(marked)


def strike(
    craft: Craft, points: int, facing: str, dice: Dice, log: Log | None = None, hour: int = 0, is_bay: bool = True
) -> Craft:
    """Mark one hit: armor first, then critical boxes. Its effects wait for `settle` [Applying Damage]."""
    whole_number("Damage", points, 0, 100_000)
    facing = facing if craft.design.sheet else "hull"
    armor = craft.armor_on(facing)
    if armor:
        craft = craft.less_armor(facing, min(armor, points))
    if points > armor and craft.design.sheet:
        return mark_critical(craft, points - armor, hour or FACING_HOUR[facing], dice, log, is_bay)
    return craft


def fuel_explodes(boxes: int, dice: Dice) -> bool:
    """The roll must beat 4, plus 2 for each box after the first [Reaction Mass] [Fuel System]."""
    return not Check(Total.of(("fuel", _explosion_number(boxes) + 1))).roll(dice, "a fuel explosion").passed


def _explosion_number(boxes: int) -> int:
    return EXPLOSION_NUMBER + 2 * (boxes - 1)


def settle(before: Craft, after: Craft, dice: Dice, log: Log | None = None) -> Craft:
    """Work out what the boxes marked since `before` have done: lost bays and fuel, explosions, destruction."""
    log = log or Log(dice)
    if after.fate:
        return after
    if after.design.sheet is None:
        return after if after.armor[0] else _destroyed(after, "is destroyed", "Armor", log)
    if after.marked == before.marked:
        return after
    if after.damage("ship destroyed"):
        fate = "explodes" if dice.roll("how the ship ends") <= 3 else "disintegrates"
        return _destroyed(after, fate, "Ship Destroyed", log)
    if after.is_destroyed("hull collapse"):
        return _destroyed(after, "breaks up", "Hull Collapse", log)
    # A hold with fuel in it is hit like Reaction Mass [Flight Refueling].
    fuelled = ("reaction mass", *(fuel_bays(before) if before.hold_fuel else ()))
    boxes_hit = range(sum(map(before.damage, fuelled)) + 1, sum(map(after.damage, fuelled)) + 1)
    checks = [("Reaction Mass", boxes) for boxes in boxes_hit if before.fuel or before.hold_fuel]
    if after.damage("fuel system") > before.damage("fuel system"):
        checks.append(("Fuel System", after.damage("fuel system")))
    for rule, boxes in checks:
        explodes, to_beat = fuel_explodes(boxes, dice), _explosion_number(boxes)
        log.add(rule, "The fuel of {} is hit: it must beat {} and rolls {}.", after, to_beat, dice.rolls[-1])
        if explodes:
            return _destroyed(after, "explodes", rule, log)
    return _lose_bays(before, _spilled(before, after) if boxes_hit else after, dice, log)


def _spilled(before: Craft, after: Craft) -> Craft:
    """Tanks lose so much a box, and a hold loses its share [Reaction Mass] [Cargo Bay]."""
    leak = FUEL_PER_BOX * (after.damage("reaction mass") - before.damage("reaction mass"))
    room, left = (sum(fuel_bays(craft).values()) for craft in (before, after))
    fuel = max(0, min(after.fuel - leak, after.fuel_capacity))
    return drawing_on_holds(after.but(fuel=fuel, hold_fuel=after.hold_fuel * left / room if room else 0))


def take_damage(
    craft: Craft, points: int, facing: str, dice: Dice, log: Log | None = None, is_bay: bool = True
) -> Craft:
    """A hit and its effects at once, as outside a battle. Small craft take it on their one facing."""
    return settle(craft, strike(craft, points, facing, dice, log, is_bay=is_bay), dice, log)


def _lose_bays(before: Craft, after: Craft, dice: Dice, log: Log) -> Craft:
    """Each box takes its share of an arc's bays, rounded up and picked at random [Weapons Bays]."""
    design, lost = after.design, list(after.lost_bays)
    for system, marked, boxes in after.hits:
        if not system.endswith("weapons") or marked == before.damage(system):
            continue
        bays = bays_under(system, design)
        left = [place for place in bays if place not in lost]
        keep = max(0, len(bays) - marked * ceil(len(bays) / boxes))
        while len(left) > keep:
            place = dice.pick(left, "the bay that is lost") if keep else left[0]
            left.remove(place)
            lost.append(place)
            rule = "Capital Weapons Bays" if "capital" in system else "Weapons Bays"
            log.add(rule, "{} loses its {} bay.", after, design.bays[place])
    return after.but(lost_bays=tuple(sorted(lost))) if len(lost) > len(after.lost_bays) else after


def _destroyed(craft: Craft, fate: str, rule: str, log: Log) -> Craft:
    log.add(rule, "{} {}.", craft, fate, kind="wreck")
    return craft.but(fate=fate)
