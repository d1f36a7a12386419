"""Declaring attacks on the ground, and the fire that comes back from it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rulesbook.battlespace.aerobattle import ground
from rulesbook.battlespace.aerobattle.declaring import Arms, CombatOrder, check_mounts, fired_mounts, volleys
from rulesbook.battlespace.aerobattle.fighter import FALLING_BOMBS, Fighter, Mount
from rulesbook.battlespace.aerobattle.flight import NOE, altitude_name
from rulesbook.battlespace.aerobattle.gunnery import AIR_RULE
from rulesbook.battlespace.aerobattle.mapboard import HEXES, GroundUnit, attack_line, is_on_board
from rulesbook.battlespace.aerobattle.moving import AeroOrder
from rulesbook.battlespace.aerobattle.state import Attack, Declared, Sky
from rulesbook.battlespace.operations.attempts import require
from rulesbook.core.actions import Action, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.events import Log
from rulesbook.core.hexes import Hex

GROUND_RULE, RETURN_RULE = "Air-to-Ground Fire", "Return Fire"
RULES: dict[Attack, str] = {
    "air": AIR_RULE,
    "strafing": "Strafing",
    "strike": "Strike",
    "dive bombing": "Dive Bombing",
    "ripple bombing": "Ripple Bombing",
    "TAG": "Bombing",
    "return fire": RETURN_RULE,
}


def _may_attack_ground(sky: Sky, kind: Attack) -> bool:
    fighter = sky.active
    is_free = fighter.name in sky.lines and not fired_mounts(sky) and not fighter.out_of_control
    return is_free and fighter.altitude in ground.ATTACK_ALTITUDES[kind]


def is_exposed(sky: Sky, fighter: Fighter, unit: GroundUnit) -> bool:
    return not (fighter.altitude == NOE and sky.board and sky.board.is_sheltered(unit.hex, fighter.facing))


def _declare(sky: Sky, attack: Declared, log: Log) -> None:
    """A ground attack fixes the fighter's attack line, and is all that it does this turn."""
    fighter, rule = sky.active, RULES[attack.kind]
    heights = ", ".join(map(altitude_name, ground.ATTACK_ALTITUDES[attack.kind]))
    why = (
        f"That needs a fighter in control over the mapboard, with no other attack, at one of these heights: {heights}."
    )
    require(_may_attack_ground(sky, attack.kind), rule, why)
    require(all(map(is_on_board, attack.hexes)), rule, "Every hex attacked must be on the mapboard.")
    sky.lines[fighter.name] = attack_line(attack.hexes[0], fighter.facing)
    sky.declared += (attack,)
    log.add(rule, "{} lines up on {} for {}.", fighter, attack.target or attack.hexes[0], attack.kind)
    sky.done()


def _strip(sky: Sky, first: Hex, length: int) -> tuple[Hex, ...]:
    require(is_on_board(first), GROUND_RULE, f"{first} is not a hex of the mapboard.")
    return tuple(first.step(sky.active.facing, count) for count in range(length))


def _ground_target(sky: Sky, name: str, rule: str) -> GroundUnit:
    targets = {unit.name: unit for unit in sky.standing if unit.side != sky.to_act}
    require(isinstance(name, str) and name in targets, rule, f"There is no enemy called {name!r} on the mapboard.")
    return targets[name]


def _guns(fighter: Fighter, energy_only: bool = False) -> dict[Mount, int]:
    return {mount: mount.damage[0] for mount in fighter.working_mounts if mount.is_energy or not energy_only}


@dataclass(frozen=True, slots=True)
class Strafe(CombatOrder):
    """Five hexes, from `first` onward along the fighter's facing."""

    first: Hex
    mounts: tuple[str, ...]

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        check_mounts(sky, self.mounts, _guns(sky.active, energy_only=True), "Strafing")
        hexes = _strip(sky, self.first, ground.STRAFED_HEXES)
        _declare(sky, Declared("strafing", sky.active.name, "", tuple(self.mounts), hexes), log)

    def __str__(self) -> str:
        return f"Strafe from {self.first}"


@dataclass(frozen=True, slots=True)
class Strike(CombatOrder):
    target: str
    mounts: tuple[str, ...]

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        unit = _ground_target(sky, self.target, "Strike")
        check_mounts(sky, self.mounts, _guns(sky.active), "Strike")
        require(is_exposed(sky, sky.active, unit), "Strafing", f"{unit} is in the dead zone behind a hill.")
        _declare(sky, Declared("strike", sky.active.name, unit.name, tuple(self.mounts), (unit.hex,)), log)

    def __str__(self) -> str:
        return f"Strike {self.target}"


def _check_bombs(sky: Sky, bombs: object) -> None:
    carried = Counter(bomb for bomb in sky.active.bombs if bomb in FALLING_BOMBS)
    is_carried = isinstance(bombs, tuple) and bombs and Counter(bombs) <= carried
    require(is_carried, "Bombing", f"{sky.active} can drop {Arms(carried.elements()) or 'no bombs'}.")


@dataclass(frozen=True, slots=True)
class DiveBomb(CombatOrder):
    at: Hex
    bombs: tuple[str, ...]

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        _check_bombs(sky, self.bombs)
        _declare(sky, Declared("dive bombing", sky.active.name, "", tuple(self.bombs), _strip(sky, self.at, 1)), log)

    def __str__(self) -> str:
        return f"Dive-bomb {self.at} with {Arms(self.bombs)}"


@dataclass(frozen=True, slots=True)
class RippleBomb(CombatOrder):
    """`bombs` fall in order over so many `hexes` from `first`, two to a hex until one each will do."""

    first: Hex
    bombs: tuple[str, ...]
    hexes: int

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        _check_bombs(sky, self.bombs)
        fits = len(self.bombs) <= 2 * ground.LONGEST_RIPPLE and self.hexes in ground.ripple_lengths(len(self.bombs))
        require(fits and type(self.hexes) is int, "Ripple Bombing", "Drop one or two units in each of up to 10 hexes.")
        hexes = _strip(sky, self.first, self.hexes)
        _declare(sky, Declared("ripple bombing", sky.active.name, "", tuple(self.bombs), hexes), log)

    def __str__(self) -> str:
        return f"Ripple {Arms(self.bombs)} from {self.first}"


@dataclass(frozen=True, slots=True)
class Designate(CombatOrder):
    """Paint a target with TAG, for this turn's bombs."""

    target: str

    heading = "Paint with TAG"

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        unit = _ground_target(sky, self.target, "Bombing")
        require("TAG" in sky.active.bombs, "Bombing", f"{sky.active} carries no TAG.")
        _declare(sky, Declared("TAG", sky.active.name, unit.name, (), (unit.hex,)), log)

    def __str__(self) -> str:
        return f"Paint {self.target} with TAG"


@dataclass(frozen=True, slots=True)
class PassOver(CombatOrder):
    """Choose the attack line without attacking the ground. Otherwise it runs through the middle of the board."""

    through: Hex

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        require(sky.active.name in sky.lines, GROUND_RULE, f"{sky.active} is not over the mapboard.")
        sky.lines[sky.active.name] = attack_line(_strip(sky, self.through, 1)[0], sky.active.facing)
        log.add(GROUND_RULE, "{} passes over {}.", sky.active, self.through)
        sky.done()

    def __str__(self) -> str:
        return f"Pass over {self.through}"


def ground_attacks(sky: Sky) -> list[Sequence[Action]]:
    fighter = sky.active
    if fighter.name not in sky.lines or fired_mounts(sky):
        return []
    foes = [unit for unit in sky.standing if unit.side != fighter.side]
    exposed = [unit for unit in foes if is_exposed(sky, fighter, unit)]
    bombs = [bomb for bomb in fighter.bombs if bomb in FALLING_BOMBS]
    singly = [Arms([kind] * count) for kind, most in Counter(bombs).items() for count in range(most, 0, -1)]
    loads = list(dict.fromkeys([Arms(bombs), *singly])) if bombs else []

    def starts(units: list[GroundUnit], length: int) -> list[Hex]:
        """Of the strips that take in one of `units`."""
        firsts = dict.fromkeys(unit.hex.step(fighter.facing, -back) for unit in units for back in range(length))
        return [x for x in firsts if is_on_board(x) and is_on_board(x.step(fighter.facing, length - 1))]

    offers: list[Sequence[Action]] = []
    if _may_attack_ground(sky, "strike"):
        names, energy = [unit.name for unit in exposed], volleys(sky, _guns(fighter, energy_only=True))
        offers.append(Menu("Strike", Strike, {"target": names, "mounts": volleys(sky, _guns(fighter))}))
        offers.append(Menu("Strafe", Strafe, {"first hex": starts(exposed, ground.STRAFED_HEXES), "mounts": energy}))
    if _may_attack_ground(sky, "dive bombing"):
        aims = list(dict.fromkeys([*(unit.hex for unit in foes), *HEXES]))
        offers.append(Menu("Dive-bomb", DiveBomb, {"hex": aims, "bombs": loads}))
    if _may_attack_ground(sky, "ripple bombing"):
        spreads = [(load, length) for load in loads if len(load) <= 20 for length in ground.ripple_lengths(len(load))]
        firsts = {length: starts(foes, length) for length in sorted({length for _, length in spreads})}
        ripples = [(first, load, length) for load, length in spreads for first in firsts[length]]
        columns = (list(dict.fromkeys(column)) for column in zip(*ripples, strict=True))
        axes = dict(zip(("first hex", "bombs", "hexes"), columns, strict=False))
        offers.append(Menu("Ripple", RippleBomb, axes, only=ripples))
    if _may_attack_ground(sky, "TAG") and "TAG" in fighter.bombs:
        offers.append([Designate(unit.name) for unit in foes])
    entries = [place for place in HEXES if not is_on_board(place.step(fighter.facing, -1))]
    return [*offers, Menu("Pass over", PassOver, {"hex": entries})]


def return_targets(sky: Sky, unit: GroundUnit) -> list[str]:
    passing = [(sky.fighters[name], line) for name, line in sky.lines.items()]
    return [
        x.name
        for x, line in passing
        if sky.board and x.side != unit.side and ground.return_weapons(unit, x, line, sky.board)
    ]


@dataclass(frozen=True, slots=True)
class ReturnFire(AeroOrder):
    """With every weapon that reaches. A `target` of None holds fire."""

    target: str | None

    phases = ("return fire",)

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        unit = sky.ground[sky.queue[0]]
        if self.target is not None:
            require(
                self.target in return_targets(sky, unit), RETURN_RULE, f"{unit} cannot reach or see {self.target!r}."
            )
            sky.declared += (Declared("return fire", unit.name, self.target),)
        sky.done()

    def __str__(self) -> str:
        return f"Fire at {self.target}" if self.target else "Keep to ground targets"
