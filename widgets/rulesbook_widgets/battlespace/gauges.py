"""The lines of figures under a map."""

from collections.abc import Sequence
from html import escape

from rulesbook.battlespace.battle import declaring, gunnery, maneuvers
from rulesbook.battlespace.battle.planet import GROUND
from rulesbook.battlespace.battle.state import Attack, Battle, Unit
from rulesbook.battlespace.craft.design import RANGES
from rulesbook.tabletop.colours import GREEN, GREY, RED


def block(html: str) -> str:
    return f'<div style="line-height:1.5">{html}</div>'


def _bar(parts: Sequence[tuple[float, str]], width: float) -> str:
    total = sum(size for size, _ in parts) or 1
    spans = "".join(
        f'<span style="width:{size / total * width:.0f}px;background:{colour}"></span>' for size, colour in parts
    )
    return f'<span style="display:inline-flex;height:10px;border:1px solid {GREY}">{spans}</span>'


def heat_gauge(heat: int, sinks: int) -> str:
    verdict = f"<b>too hot by {heat - sinks}</b>" if heat > sinks else f"{sinks - heat} to spare"
    parts = (min(heat, sinks), GREEN), (max(0, heat - sinks), RED), (max(0, sinks - heat), "transparent")
    return f"Heat {_bar(parts, 140)} {heat} of {sinks}: {verdict}"


def unit_line(unit: Unit) -> str:
    craft = unit.craft
    armor = ", ".join(f"{facing} {left}" for facing, left in zip(craft.design.facings, unit.sheet.armor, strict=True))
    flags = {
        f"{craft.fighters} fighters": craft.fighters,
        f"{craft.marked.bit_count()} critical boxes": craft.marked,
        "Out-of-Control": unit.out_of_control,
        "evading": unit.evading,
        "sail out": unit.sail_out,
        f"{unit.stored / 10:g} thrust stored": unit.stored,
        f"{unit.boarders:g} Marine Points to board with": unit.boarders,
        f"{unit.place}": unit.place != "flying",
    }
    facts = [f"velocity {unit.velocity + unit.speed_change}", f"armor {armor}", *(x for x in flags if flags[x])]
    kind = f" ({craft.design.name})" if craft.design.name != unit.name else ""
    return f"<b>{escape(unit.name)}</b>{escape(kind)}: {'; '.join(facts)}."


def move_gauge(battle: Battle) -> str:
    unit, move = maneuvers.moving(battle)
    safe = unit.craft.safe_thrust
    points = "○" * unit.spent + ("●" * safe + "◆" * move.budget)[unit.spent : move.budget]
    pips = f'<span style="color:{GREEN}">{points[:safe]}</span><span style="color:{RED}">{points[safe:]}</span>'
    costs = [maneuvers.cost_to_turn(battle, unit, way) for way in (maneuvers.LEFT, maneuvers.RIGHT)]
    left, right = ("impossible" if cost is None else cost for cost in costs)
    turning = f"A turn costs {left}" if left == right else f"Left turn: {left}. Right turn: {right}"
    so_far = (
        f"So far it {escape(str(maneuvers.Route(move.legs)))}." if move.legs else "Click a tinted hex to fly there."
    )
    end = unit.hex.step(unit.heading, maneuvers.hexes_left(unit, move))
    warning = "" if battle.holds(end) else f' <b style="color:{RED}">Coasting takes it off the map.</b>'
    is_stopped = not (unit.velocity + unit.speed_change or unit.hovering or unit.task) and unit.place == "flying"
    if is_stopped and battle.gravity and unit.hex.q == GROUND:
        warning = f' <b style="color:{RED}">Stopped here, it must land, hover or get moving, or it will crash.</b>'
    return f"Thrust {pips if points else 'none'}. {turning}. {so_far}{warning}"


def fire_gauge(battle: Battle, target: str | None) -> str:
    """The heat used, and each free bay's chance against a target."""
    unit = battle.active
    design, told = unit.craft.design, heat_gauge(declaring.heat_used(battle, unit), unit.craft.design.heat_sinks)
    shots = declaring.open_shots(battle, unit)
    shot = next((shot for shot in shots if shot.target == target), shots[0] if shots else None)
    if shot is None or battle.units[shot.target].is_ground_target:
        return told
    picked = {attack.bay for attack in declaring.salvo(battle, unit, shot)}
    chips = []
    for place in shot.bays:
        bay, number = design.bays[place], gunnery.shot(battle, Attack(unit.name, shot.target, place)).to_hit
        chips.append(
            f'<span title="{escape(str(number))}" style="white-space:nowrap;opacity:{1 if place in picked else 0.55}">'
            f"{'☑' if place in picked else '☐'} {escape(design.bay_names[place])}: <b>{bay.factors[shot.band]}</b> "
            f"on {number.value}+ ({gunnery.chance_to_roll(number.value):.0%}), heat {bay.heat}</span>"
        )
    heading = f"<b>Fire at {escape(shot.target)}</b> ({RANGES[shot.band]} range) would use the ticked bays"
    return f"{told}. {heading}:<br><small>{' &ensp;'.join(chips)}</small>"
