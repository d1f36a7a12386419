"""Declaring attacks on the ground."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import ClassVar

from rulesbook.battlespace.aerobattle import ground
from rulesbook.battlespace.aerobattle.air_attacks import Arms, fired_mounts, mounts_bar, volleys
from rulesbook.battlespace.aerobattle.fighter import FALLING_BOMBS, Fighter, Mount
from rulesbook.battlespace.aerobattle.flight import NOE, altitude_name
from rulesbook.battlespace.aerobattle.gunnery import AIR_RULE, attack_odds
from rulesbook.battlespace.aerobattle.mapboard import HEXES, GroundUnit, attack_line, is_on_board
from rulesbook.battlespace.aerobattle.state import Attack, Declared, Sky
from rulesbook.core import (
    Action,
    Bar,
    Check,
    Concerns,
    Dice,
    Forecast,
    Hex,
    Log,
    Menu,
    Order,
    Where,
    Whom,
    allowed,
    counted,
)

GROUND_RULE = "Air-to-Ground Fire"
RULES: dict[Attack, str] = {
    "air": AIR_RULE,
    "strafing": "Strafing",
    "strike": "Strike",
    "dive bombing": "Dive Bombing",
    "ripple bombing": "Ripple Bombing",
    "TAG": "Bombing",
    "return fire": ground.RETURN_RULE,
}


_MOST_FORECAST = 2  # rolls of one kind, since the odds run through every series


class Places(tuple[int, ...]):
    """Hexes of a ripple, counted from 1."""

    __slots__ = ()

    def __str__(self) -> str:
        return ", ".join(map(str, self)) or "the first hexes"


def run_bar(sky: Sky, kind: Attack) -> Bar | None:
    """Why the active fighter may make no attack of this kind, wherever it aims."""
    fighter, levels = sky.active, ground.ATTACK_ALTITUDES[kind]
    if fighter.name in sky.lines and fighter.altitude in levels and not fired_mounts(sky):
        return None
    told = "That needs a fighter over the mapboard, with no other attack, at one of these heights: {}."
    return Bar(RULES[kind], told, ", ".join(map(altitude_name, levels)))


def _board_bar(place: Hex) -> Bar | None:
    return None if is_on_board(place) else Bar(GROUND_RULE, "Hex {} is not on the mapboard.", place)


def strip(sky: Sky, first: Hex, length: int) -> tuple[Hex, ...]:
    return _strip(first, sky.active.facing, length)


@lru_cache(maxsize=1024)
def _strip(first: Hex, facing: int, length: int) -> tuple[Hex, ...]:
    return tuple(first.step(facing, count) for count in range(length))


def ground_foes(sky: Sky) -> list[GroundUnit]:
    return [unit for unit in sky.standing if unit.side != sky.active.side]


def _target_bar(sky: Sky, name: str, rule: str) -> Bar | None:
    is_foe = any(unit.name == name for unit in ground_foes(sky))
    return None if is_foe else Bar(rule, "There is no enemy called {!r} on the mapboard.", name)


def is_exposed(sky: Sky, fighter: Fighter, unit: GroundUnit) -> bool:
    return not (fighter.altitude == NOE and sky.board and sky.board.is_sheltered(unit.hex, fighter.facing))


def under_fire(sky: Sky, attack: Declared) -> list[GroundUnit]:
    """The units, friend or foe, that a strike or a strafing run rolls against."""
    aimed_at = [x for x in sky.standing if (x.name == attack.target if attack.target else x.hex in attack.hexes)]
    return [unit for unit in aimed_at if is_exposed(sky, sky.fighters[attack.by], unit)]


def guns(fighter: Fighter, energy_only: bool = False) -> dict[Mount, int]:
    return {mount: mount.damage[0] for mount in fighter.working_mounts if mount.is_energy or not energy_only}


def falling_bombs(fighter: Fighter) -> list[str]:
    return [bomb for bomb in fighter.bombs if bomb in FALLING_BOMBS]


def _bombs_bar(sky: Sky, bombs: tuple[str, ...]) -> Bar | None:
    carried = falling_bombs(sky.active)
    if bombs and Counter(bombs) <= Counter(carried):
        return None
    return Bar("Bombing", "{} can drop {}.", sky.active, Arms(carried) or "no bombs")


def spreads_of(bombs: Sequence[str]) -> Sequence[int]:
    """The numbers of hexes over which these can be rippled. There are none for too big a load."""
    return ground.ripple_lengths(len(bombs)) if len(bombs) <= 2 * ground.LONGEST_RIPPLE else ()


class GroundAttack(Order[Sky]):
    """It fixes the fighter's attack line, and is all that the fighter does this turn."""

    kind: ClassVar[Attack]

    def declared(self, sky: Sky) -> Declared:
        raise NotImplementedError

    def own_bar(self, sky: Sky) -> Bar | None:
        """What is wrong with its weapons or its target."""
        raise NotImplementedError

    def overflown(self, sky: Sky) -> Hex:
        """A hex of its attack line."""
        return self.declared(sky).hexes[0]

    def bar(self, sky: Sky) -> Bar | None:
        return run_bar(sky, self.kind) or self.own_bar(sky) or _board_bar(self.overflown(sky))

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        fighter, attack = sky.active, self.declared(sky)
        sky.lines[fighter.name] = attack_line(self.overflown(sky), fighter.facing)
        sky.declared += (attack,)
        log.add(RULES[self.kind], "{} lines up on {} for {}.", fighter, attack.target or attack.hexes[0], self.kind)
        sky.finish()

    def forecast(self, sky: Sky) -> Forecast:
        return attack_odds(ground.ground_to_hit(self.kind, sky.active, sky.ground.get(self.declared(sky).target)))

    def concerns(self, sky: Sky) -> Concerns:
        attack = self.declared(sky)
        return Concerns(sky.in_hand, attack.target or None, self.overflown(sky))


class Strafe(GroundAttack):
    """Five hexes, from `first` onward along the fighter's facing."""

    first: Where[Hex]
    mounts: tuple[str, ...]

    kind = "strafing"

    def declared(self, sky: Sky) -> Declared:
        return Declared(self.kind, sky.active.name, "", self.mounts, strip(sky, self.first, ground.STRAFED_HEXES))

    def own_bar(self, sky: Sky) -> Bar | None:
        return mounts_bar(sky, self.mounts, guns(sky.active, energy_only=True), "Strafing")

    def forecast(self, sky: Sky) -> Forecast:
        """One mount's rolls against the first units in the strip. Each has its own cover."""
        units = sorted(under_fire(sky, self.declared(sky)), key=lambda unit: unit.hex.distance(self.first))
        odds = {x.name: attack_odds(ground.ground_to_hit(self.kind, sky.active, x)) for x in units[:_MOST_FORECAST]}
        return lambda dice: ", ".join(f"{name}: {roll(dice)}" for name, roll in odds.items()) or "nothing to hit"

    def __str__(self) -> str:
        return f"Strafe from {self.first}"


class Strike(GroundAttack):
    target: Whom[str]
    mounts: tuple[str, ...]

    kind = "strike"

    def declared(self, sky: Sky) -> Declared:
        return Declared(self.kind, sky.active.name, self.target, self.mounts, (sky.ground[self.target].hex,))

    def own_bar(self, sky: Sky) -> Bar | None:
        bar = _target_bar(sky, self.target, "Strike") or mounts_bar(sky, self.mounts, guns(sky.active), "Strike")
        if bar or is_exposed(sky, sky.active, sky.ground[self.target]):
            return bar
        return Bar("Strafing", "{} is in the dead zone behind a hill.", self.target)

    def __str__(self) -> str:
        return f"Strike {self.target}"


class BombRun(GroundAttack):
    def forecast(self, sky: Sky) -> Forecast:
        """For the first hex that holds an enemy. Any TAG that has been declared on it is rolled first."""
        fighter, hexes, held = sky.active, self.declared(sky).hexes, {unit.hex for unit in ground_foes(sky)}
        aim = next((place for place in hexes if place in held), hexes[0])
        painters = [sky.fighters[x.by] for x in sky.declared if x.kind == Designate.kind and aim in x.hexes]
        tags = [Check(ground.ground_to_hit(Designate.kind, painter)) for painter in painters[:_MOST_FORECAST]]

        def roll(dice: Dice) -> object:
            is_tagged = any(tag.roll(dice).passed for tag in tags)
            return attack_odds(ground.ground_to_hit(self.kind, fighter, is_tagged=is_tagged))(dice)

        return roll


class DiveBomb(BombRun):
    at: Where[Hex]
    bombs: tuple[str, ...]

    kind = "dive bombing"

    def declared(self, sky: Sky) -> Declared:
        return Declared(self.kind, sky.active.name, "", self.bombs, (self.at,))

    def own_bar(self, sky: Sky) -> Bar | None:
        return _bombs_bar(sky, self.bombs)

    def __str__(self) -> str:
        return f"Dive-bomb {self.at} with {Arms(self.bombs)}"


class RippleBomb(BombRun):
    """`bombs` fall in order over so many `hexes` from `first`.

    `doubled` numbers the hexes that take two, counting from 1. Without it, the first hexes do.
    """

    first: Where[Hex]
    bombs: tuple[str, ...]
    hexes: int
    doubled: tuple[int, ...] = ()

    kind = "ripple bombing"

    def declared(self, sky: Sky) -> Declared:
        return Declared(self.kind, sky.active.name, "", self.bombs, strip(sky, self.first, self.hexes), self.doubled)

    def own_bar(self, sky: Sky) -> Bar | None:
        if bar := _bombs_bar(sky, self.bombs):
            return bar
        if self.hexes not in spreads_of(self.bombs):
            return Bar("Ripple Bombing", "Drop one or two units in each of up to {} hexes.", ground.LONGEST_RIPPLE)
        pairs, named = len(self.bombs) - self.hexes, set(self.doubled).intersection(range(1, self.hexes + 1))
        if self.doubled and not pairs == len(named) == len(self.doubled):
            return Bar("Ripple Bombing", "Two units must fall in {} of hexes 1 to {}.", pairs, self.hexes)
        return None

    def __str__(self) -> str:
        pairs = f", two in hexes {Places(self.doubled)}" if self.doubled else ""
        return f"Ripple {Arms(self.bombs)} over {counted(self.hexes, 'hex', 'hexes')} from {self.first}{pairs}"


class Designate(GroundAttack):
    """Paint a target with TAG, for this turn's bombs. The attack line runs over it, or else `through` another hex."""

    target: Whom[str]
    through: Hex | None = None

    kind = "TAG"
    heading = "Paint with TAG"

    def declared(self, sky: Sky) -> Declared:
        return Declared(self.kind, sky.active.name, self.target, (), (sky.ground[self.target].hex,))

    def overflown(self, sky: Sky) -> Hex:
        return self.through or super().overflown(sky)

    def own_bar(self, sky: Sky) -> Bar | None:
        if {"TAG", "built-in TAG"}.isdisjoint(sky.active.bombs):
            return Bar("Bombing", "{} carries no TAG.", sky.active)
        return _target_bar(sky, self.target, "Bombing")

    def __str__(self) -> str:
        return f"Paint {self.target} with TAG" + (f", passing over {self.through}" if self.through else "")


class PassOver(Order[Sky]):
    """Name the attack line without attacking the ground, after any shots at fighters. `HoldFire` takes the middle."""

    through: Where[Hex]

    def bar(self, sky: Sky) -> Bar | None:
        if sky.active.name not in sky.lines:
            return Bar(GROUND_RULE, "{} is not over the mapboard.", sky.active)
        return _board_bar(self.through)

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        sky.lines[sky.active.name] = attack_line(self.through, sky.active.facing)
        if sky.board and sky.active.altitude == NOE:  # BattleTech's own lines of sight need the level
            level = sky.board.skimmed_at(self.through)
            told = "{} skims over {} at elevation level {}."
            log.add("Altitude Levels", told, sky.active, self.through, level, shows={"elevation": level})
        else:
            log.add(GROUND_RULE, "{} passes over {}.", sky.active, self.through)
        sky.finish()

    def __str__(self) -> str:
        return f"Pass over {self.through}"


def strip_starts(sky: Sky, units: Sequence[GroundUnit], length: int) -> list[Hex]:
    """The first hex of each strip of this length that takes in one of `units`."""
    facing = sky.active.facing
    firsts = dict.fromkeys(unit.hex.step(facing, -back) for unit in units for back in range(length))
    return [first for first in firsts if is_on_board(first)]


@lru_cache(maxsize=4096)
def _gap(place: Hex, foes: tuple[Hex, ...]) -> int:
    return min((foe.distance(place) for foe in foes), default=0)


def doublings(hexes: Sequence[Hex], pairs: int, foes: tuple[Hex, ...]) -> list[Places]:
    """The hexes of a ripple that take two bombs: the first, or else those nearest to an enemy."""
    if pairs in (0, len(hexes)):
        return [Places()]
    gaps = [_gap(place, foes) for place in hexes]
    nearest = sorted(sorted(range(1, len(hexes) + 1), key=lambda place: gaps[place - 1])[:pairs])
    return [Places()] if nearest == [*range(1, pairs + 1)] else [Places(), Places(nearest)]


@lru_cache(maxsize=6)
def line_entries(facing: int) -> Sequence[Hex]:
    """The first hex of each attack line."""
    return tuple(place for place in HEXES if not is_on_board(place.step(facing, -1)))


def offers(sky: Sky) -> Iterator[Sequence[Action]]:
    """What the active fighter can do over the mapboard. Strips that would hit no enemy are legal, but not offered."""
    fighter = sky.active
    if fighter.name not in sky.lines:
        return
    foes, bombs = ground_foes(sky), falling_bombs(fighter)
    exposed = [unit for unit in foes if is_exposed(sky, fighter, unit)]
    singly = [Arms([kind] * count) for kind, most in Counter(bombs).items() for count in range(most, 0, -1)]
    loads = list(dict.fromkeys([Arms(bombs), *singly])) if bombs else []

    if not run_bar(sky, Strike.kind):
        yield Menu("Strike", Strike, {"target": [x.name for x in exposed], "mounts": volleys(sky, guns(fighter))})
    if not run_bar(sky, Strafe.kind):
        energy = volleys(sky, guns(fighter, energy_only=True))
        yield Menu("Strafe", Strafe, {"first hex": strip_starts(sky, exposed, ground.STRAFED_HEXES), "mounts": energy})
    if not run_bar(sky, DiveBomb.kind):
        aims = list(dict.fromkeys([*(unit.hex for unit in foes), *HEXES]))
        yield Menu("Dive-bomb", DiveBomb, {"hex": aims, "bombs": loads})
    if not run_bar(sky, RippleBomb.kind):
        spreads = [(load, length) for load in loads for length in spreads_of(load)]
        firsts = {length: strip_starts(sky, foes, length) for length in sorted({length for _, length in spreads})}
        strips = [(first, load, length) for load, length in spreads for first in firsts[length]]
        held = tuple(unit.hex for unit in foes)
        ripples = [
            (at, load, n, doubled)
            for at, load, n in strips
            for doubled in doublings(strip(sky, at, n), len(load) - n, held)
        ]
        columns = (list(dict.fromkeys(column)) for column in zip(*ripples, strict=True))
        axes = dict(zip(("first hex", "bombs", "hexes", "two bombs in"), columns, strict=False))
        yield Menu("Ripple", RippleBomb, axes, only=ripples)
    entries = line_entries(fighter.facing)
    if paintings := allowed(sky, [Designate(unit.name) for unit in foes]):
        yield paintings
        yield Menu("Paint from another line", Designate, {"target": [unit.name for unit in foes], "hex": entries})
    yield Menu("Pass over", PassOver, {"hex": entries})
