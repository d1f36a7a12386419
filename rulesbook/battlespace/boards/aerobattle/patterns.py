"""What a run over the mapboard would cover, and the fire that it would draw."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rulesbook.battlespace.aerobattle import ground
from rulesbook.battlespace.aerobattle.air_attacks import Arms
from rulesbook.battlespace.aerobattle.ground_attacks import (
    DiveBomb,
    GroundAttack,
    PassOver,
    RippleBomb,
    Strafe,
    Strike,
    ground_foes,
    under_fire,
)
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit, attack_line, is_on_board
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.boards.aerobattle.picture import FIRE, Picture
from rulesbook.battlespace.boards.aerobattle.scenery import region
from rulesbook.battlespace.boards.aerobattle.task import needs
from rulesbook.core import Hex
from rulesbook.tabletop import Bead, Line, Shape
from rulesbook.tabletop.hexes import centre


def line_of(sky: Sky, order: GroundAttack | PassOver) -> tuple[Hex, ...]:
    return attack_line(order.concerns(sky).place, sky.active.facing)


def guns_on(sky: Sky, line: Sequence[Hex]) -> list[GroundUnit]:
    return [unit for unit in ground_foes(sky) if sky.board and ground.return_weapons(unit, sky.active, line, sky.board)]


def blasts(sky: Sky, order: DiveBomb | RippleBomb) -> Counter[Hex]:
    """The damage by hex, if every bomb falls true."""
    loads = (
        ground.ripple_loads(order.bombs, order.hexes, order.doubled) if isinstance(order, RippleBomb) else [order.bombs]
    )
    damage: Counter[Hex] = Counter()
    for aim, bombs in zip(order.declared(sky).hexes, loads, strict=True):
        for bomb in bombs:
            damage.update(ground.blast(bomb, aim))
    return damage


def ghost(picture: Picture, order: GroundAttack | PassOver) -> Iterator[Shape]:
    sky, line = picture.sky, line_of(picture.sky, order)
    hexes = order.declared(sky).hexes if isinstance(order, GroundAttack) else ()
    if isinstance(order, DiveBomb | RippleBomb):
        yield region(filter(is_on_board, blasts(sky, order)), FIRE, 0.2)
    yield region(filter(is_on_board, hexes), FIRE, 0.4, FIRE, 1.5)
    for unit in guns_on(sky, line):
        ends = centre(unit.hex), centre(min(line, key=unit.hex.distance))
        yield Line(ends, picture.colours[unit.side], 1.5, has_arrow=True)
    yield picture.attack_line(sky.active, line, 1)
    yield picture.fighter(sky.active._replace(hex=line[0]))
    if isinstance(order, RippleBomb):
        yield from (Bead(centre(at), str(place), FIRE) for place, at in enumerate(hexes, 1) if is_on_board(at))


def _called(sky: Sky, unit: GroundUnit) -> str:
    return f"Your own {unit}" if unit.side == sky.active.side else unit.name


def tip(sky: Sky, order: GroundAttack | PassOver) -> Iterator[str]:
    fighter, line = sky.active, line_of(sky, order)
    if isinstance(order, Strike | Strafe):
        points = sum(mount.damage[0] for mount in fighter.frame.mounts if mount.name in order.mounts)
        yield f"{order.kind.capitalize()}: {points} damage at most"
        units = under_fire(sky, order.declared(sky))
        yield from (f"{_called(sky, x)} is hit on {needs(ground.ground_to_hit(order.kind, fighter, x))}" for x in units)
        yield from ["Nothing there can be hit"] * (not units)
    elif isinstance(order, DiveBomb | RippleBomb):
        damage = blasts(sky, order)
        yield f"{Arms(order.bombs)}: true on {needs(ground.ground_to_hit(order.kind, fighter))}"
        struck = [f"{_called(sky, x)} takes {damage[x.hex]} if they fall true" for x in sky.standing if damage[x.hex]]
        yield from struck or ["No unit is in the blast"]
    elif isinstance(order, GroundAttack):
        yield f"TAG takes hold on {needs(ground.ground_to_hit(order.kind, fighter))}"
        yield "It helps this turn's bombs on that hex"
    else:
        yield "Pass over, with no attack"
    guns = [f"{x} fires back: {needs(ground.return_to_hit(x, fighter, line))}" for x in guns_on(sky, line)]
    yield from guns or ["No gun can fire back"]
