"""A unit's card, and the battle in words."""

from collections.abc import Iterator

from rulesbook.battlespace.battle import maneuvers
from rulesbook.battlespace.battle.boarding import garrison
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.craft.effects import effects
from rulesbook.core import Total, counted
from rulesbook.core.events import Event
from rulesbook.tabletop import Boxes, Fact


def note(unit: Unit) -> str:
    design = unit.craft.design
    return design.kind if design.name == unit.name else design.name


def standing(battle: Battle, unit: Unit) -> list[str]:
    """Whatever is out of the ordinary."""
    task = unit.task
    facts = {
        f"docked to {unit.host}": unit.place == "docked",
        f"aboard {unit.host}": unit.place == "aboard",
        "on the ground": unit.place == "landed",
        "Out-of-Control": unit.out_of_control,
        "abandoned": unit.abandoned,
        "boarded": any(it.target == unit.name and it.state != "repulsed" for it in battle.boardings),
        "evading": unit.evading,
        "hovering": unit.hovering,
        "rolled over": unit.rolled,
        "loose formation": unit.loose,
        "sail out": unit.sail_out,
        "ready to jump": unit.jump_ready,
        f"{unit.stored / 10:g} thrust stored": unit.stored,
        counted(unit.alamos, "Alamo"): unit.alamos,
        f"{unit.craft.quality} crew": unit.craft.quality != "regular",
        f"duelling {unit.opponent}": unit.opponent in battle.units,
    }
    busy = [f"{task.kind} {task.other}".strip() + f": {counted(task.turns, 'turn')} to go"] if task else []
    return [*(fact for fact, is_so in facts.items() if is_so), *busy]


def thrust_rows(battle: Battle, unit: Unit, spent: int) -> Iterator[Boxes | Fact]:
    """The boxes past Safe Thrust carry a mark."""
    craft = unit.craft
    if craft.max_thrust:
        yield Boxes("Thrust", craft.max_thrust, spent, [""] * craft.safe_thrust + ["!"] * craft.max_thrust)
    if battle.uses_fuel(unit):
        yield Fact("Fuel", f"{max(0, craft.fuel - spent):,} of {craft.design.fuel:,}")


def _speed(battle: Battle, unit: Unit) -> str:
    left, right = (maneuvers.cost_to_turn(battle, unit, way) for way in (maneuvers.LEFT, maneuvers.RIGHT))
    sides = (
        f"no {way} turn" if cost is None else f"{way} turn {cost}" for way, cost in (("left", left), ("right", right))
    )
    turning = f"a turn costs {left}" if left == right and left is not None else ", ".join(sides)
    return f"{unit.velocity + unit.speed_change}" + f"; {turning}" * bool(unit.craft.max_thrust)


def rows(battle: Battle, unit: Unit) -> Iterator[Boxes | Fact]:
    craft, design = unit.sheet, unit.craft.design
    if unit.place == "flying":
        yield Fact("Velocity", _speed(battle, unit))
    yield from thrust_rows(battle, unit, unit.spent)
    if design.kind == "fighter":
        yield Boxes("Fighters", design.strength, design.strength - craft.fighters)
    for facing, full, left in zip(design.facings, design.armor, craft.armor, strict=True):
        yield Boxes("Armor" if facing == "hull" else facing.capitalize(), full, full - left)
    if lost := len(design.bays) - len(craft.working_bays):
        yield Fact("Bays", f"{lost} of {len(design.bays)} out", is_harm=True)
    if felt := [system for system, effect in effects(craft).items() if effect.is_felt_in_battle]:
        yield Fact("Damage", ", ".join(felt), is_harm=True)
    if facts := standing(battle, unit):
        yield Fact("Now", ", ".join(facts), is_harm=unit.is_adrift)
    if unit.boarders or (design.sheet and any(it.boarders and it.side != unit.side for it in battle.units.values())):
        yield Fact("Marine Points", f"{unit.boarders:g} to board" if unit.boarders else f"{garrison(battle, unit):g}")
    if carried := [other.name for other in battle.units.values() if other.host == unit.name]:
        yield Fact("Carries", ", ".join(carried))


def headline(event: Event) -> str:
    """With each target number as a bare figure. The line opens to its working."""
    if len(event.parts) == 1:  # as is every event from a save that no longer replays
        return event.text
    parts = [part.value if isinstance(part, Total) else part for part in event.parts]
    if event.kind == "shot":
        return "{0}, {1} at {2}, needs {3}: {5}.".format(*parts)
    if event.kind == "declaration":
        return f"{parts[0]} aims {counted(len(event.parts[1]), 'bay')} at {parts[2]}."
    return event.template.format(*parts)


def helplessness(battle: Battle, side: str) -> Iterator[str]:
    """Why a unit that was built to maneuver is given no move."""
    for unit in battle.units.values():
        if unit.side == side and unit.place == "flying" and unit.craft.design.max_thrust and not unit.abandoned:
            if bar := maneuvers.bar_to_thrust_at_all(unit):
                yield f"{unit} can only drift. {bar.reason}"
            elif not unit.craft.max_thrust:
                yield f"{unit} can only drift. Damage has taken all of its thrust."
