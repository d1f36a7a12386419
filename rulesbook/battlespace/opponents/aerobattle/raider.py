"""Choosing an attack on the ground, and weighing the fire that comes back."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rulesbook.battlespace.aerobattle import ground, ground_attacks
from rulesbook.battlespace.aerobattle.air_attacks import volleys
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.ground_attacks import (
    Designate,
    DiveBomb,
    GroundAttack,
    RippleBomb,
    Strafe,
    Strike,
    falling_bombs,
    ground_foes,
    guns,
    is_exposed,
    run_bar,
    strip,
    under_fire,
)
from rulesbook.battlespace.aerobattle.mapboard import GroundUnit, attack_line
from rulesbook.battlespace.aerobattle.state import Attack, Sky
from rulesbook.battlespace.battle.gunnery import chance_to_roll
from rulesbook.battlespace.opponents.aerobattle.worth import FINISH, ground_point_worth, point_worth
from rulesbook.core import Hex

_BOMB = 3  # what a bomb is worth if it is kept for another run
_DOOMED = 0.3  # the chance that a unit outlasts a wingman's attack that is enough to finish it

Blows = tuple[tuple[int, float], ...]  # the damage and the chance of each roll


class Run(NamedTuple):
    """An attack, and its worth less that of the damage that it can expect from the ground."""

    worth: float
    order: GroundAttack
    reason: str


def is_raider(sky: Sky, fighter: Fighter) -> bool:
    return any(unit.side != fighter.side and unit.is_standing for unit in sky.ground.values())


def flak(sky: Sky, fighter: Fighter, through: Hex) -> float:
    """The damage that a fighter can expect from the ground, on the attack line through a hex."""
    assert sky.board
    line, points = attack_line(through, fighter.facing), 0.0
    for unit in sky.standing:
        if unit.weapons and unit.side != fighter.side:
            damage = sum([weapon.damage for weapon in ground.return_weapons(unit, fighter, line, sky.board)])
            points += damage and damage * chance_to_roll(ground.return_to_hit(unit, fighter, line).value)
    return points


@lru_cache(maxsize=4096)
def _harm(blows: Blows, left: int) -> float:
    """The damage to expect on a unit that can take only so much, with a bonus for finishing it."""
    chances = {0: 1.0}
    for points, chance in blows:
        before, chances = chances, defaultdict(float)
        for total, so_far in before.items():
            chances[total] += so_far * (1 - chance)
            chances[min(left, total + points)] += so_far * chance
    return sum([chance * (total + FINISH * (total == left)) for total, chance in chances.items()])


class _Raid:
    """The active fighter's attacks from where it is."""

    def __init__(self, sky: Sky) -> None:
        self.sky, self.fighter, self.foes = sky, sky.active, ground_foes(sky)
        self.declared = [x for x in sky.declared if x.hexes and sky.fighters[x.by].side == self.fighter.side]
        self.coming: Counter[Hex] = Counter()  # the damage that wingmen have aimed at each hex
        for attack in self.declared:
            mounts = [x.damage[0] for x in sky.fighters[attack.by].frame.mounts if x.name in attack.arms]
            if attack.kind in (Strike.kind, DiveBomb.kind):
                self.coming[attack.hexes[0]] += sum(mounts) + _burst(attack.arms, attack.hexes[0], attack.hexes[0])

    def _worth(self, unit: GroundUnit, blows: Blows) -> float:
        left, coming = unit.strength - unit.damage, self.coming[unit.hex]
        harm = _harm(blows, left)
        if coming:
            harm = _DOOMED * harm + (1 - _DOOMED) * (_harm(blows, left - coming) if coming < left else 0)
        return harm * ground_point_worth(self.sky, unit) * (-1 if unit.side == self.fighter.side else 1)

    def _gunfire(self, kind: str, unit: GroundUnit, points: Sequence[int]) -> float:
        chance = chance_to_roll(ground.ground_to_hit(kind, self.fighter, unit).value)
        return self._worth(unit, tuple([(each, chance) for each in points]))

    def _volley(self, energy_only: bool) -> tuple[tuple[str, ...], list[int]]:
        usable = guns(self.fighter, energy_only)
        names = tuple(next(iter(volleys(self.sky, usable)), ()))
        return names, [points for mount, points in usable.items() if mount.name in names]

    def _bombing(self, kind: str, drops: Sequence[tuple[Hex, Sequence[str]]]) -> float:
        tagged = [place for attack in self.declared if attack.kind == Designate.kind for place in attack.hexes]
        total = -_BOMB * float(sum([len(bombs) for _, bombs in drops]))
        for unit in self.sky.standing:
            blows = [
                (points, self._bomb_chance(kind, self.fighter, aim in tagged))
                for aim, bombs in drops
                if aim.distance(unit.hex) <= 1 and (points := _burst(bombs, aim, unit.hex))
            ]
            total += self._worth(unit, tuple(blows)) if blows else 0
        return total

    @staticmethod
    def _bomb_chance(kind: str, fighter: Fighter, is_tagged: bool) -> float:
        return chance_to_roll(ground.ground_to_hit(kind, fighter, is_tagged=is_tagged).value)

    def strikes(self) -> Iterator[Run]:
        names, points = self._volley(energy_only=False)
        for unit in self.foes:
            if names and is_exposed(self.sky, self.fighter, unit):
                told = f"A strike on {unit} does the most from here."
                yield Run(self._gunfire(Strike.kind, unit, points), Strike(unit.name, names), told)

    def _lined_up(self, length: int) -> list[Hex]:
        """The first hexes of the strips that take in more than one enemy."""
        sky, facing = self.sky, self.fighter.facing
        rows = Counter(attack_line(unit.hex, facing)[0] for unit in self.foes)
        foes = [unit for unit in self.foes if rows[attack_line(unit.hex, facing)[0]] > 1]
        starts = dict.fromkeys(unit.hex for unit in foes)
        return [first for first in starts if sum([unit.hex in strip(sky, first, length) for unit in foes]) > 1]

    def strafes(self) -> Iterator[Run]:
        firsts = self._lined_up(ground.STRAFED_HEXES)
        names, points = self._volley(energy_only=True) if firsts else ((), [])
        for first in firsts if names else ():
            units = under_fire(self.sky, (order := Strafe(first, names)).declared(self.sky))
            told = f"One strafing run takes in {' and '.join(map(str, units))}."
            yield Run(sum([self._gunfire(Strafe.kind, unit, points) for unit in units]), order, told)

    def _load(self, unit: GroundUnit) -> tuple[str, ...]:
        """Enough bombs to finish a unit, or else all that do damage."""
        load: tuple[str, ...] = ()
        for bomb in sorted(falling_bombs(self.fighter), key=lambda bomb: -_burst([bomb], unit.hex, unit.hex)):
            if _burst([bomb], unit.hex, unit.hex) and _burst(load, unit.hex, unit.hex) < unit.strength - unit.damage:
                load += (bomb,)
        return load

    def dives(self) -> Iterator[Run]:
        for unit in self.foes if self.fighter.bombs else ():
            if load := self._load(unit):
                told = f"Dive bombing {unit} does the most from here."
                yield Run(self._bombing(DiveBomb.kind, [(unit.hex, load)]), DiveBomb(unit.hex, load), told)

    def ripples(self) -> Iterator[Run]:
        """Along a row of enemies, or on a single one from a height at which it cannot dive."""
        bombs = [x for x in falling_bombs(self.fighter) if _burst([x], self.fighter.hex, self.fighter.hex)]
        if not bombs:
            return
        lengths = dict.fromkeys([unit.hex for unit in self.foes] if run_bar(self.sky, DiveBomb.kind) else [], 1)
        for first in self._lined_up(most := min(len(bombs), ground.LONGEST_RIPPLE)):
            hexes = strip(self.sky, first, most)
            lengths[first] = 1 + max(hexes.index(unit.hex) for unit in self.foes if unit.hex in hexes)
        for first, length in lengths.items():
            load, hexes = tuple(bombs[: 2 * length]), strip(self.sky, first, length)
            doubled = ground_attacks.doublings(hexes, len(load) - length, tuple(unit.hex for unit in self.foes))[-1]
            drops = list(zip(hexes, ground.ripple_loads(load, length, doubled), strict=True))
            order = RippleBomb(first, load, length, tuple(doubled))
            yield Run(self._bombing(order.kind, drops), order, "A ripple of bombs does the most from here.")

    def paintings(self) -> Iterator[Run]:
        """For the bombs that a wingman has already aimed."""
        for attack in self.declared:
            aim, bomber = attack.hexes[0], self.sky.fighters[attack.by]
            for unit in self.foes:
                if attack.kind == DiveBomb.kind and unit.hex == aim and not Designate(unit.name).bar(self.sky):
                    gain = self._bomb_chance(attack.kind, bomber, True) - self._bomb_chance(attack.kind, bomber, False)
                    gain *= chance_to_roll(ground.ground_to_hit(Designate.kind, self.fighter).value)
                    harm = _harm(((_burst(attack.arms, aim, aim), gain),), unit.strength - unit.damage)
                    told = f"TAG helps the bombs of {bomber} to hit."
                    yield Run(harm * ground_point_worth(self.sky, unit), Designate(unit.name), told)


def _burst(bombs: Sequence[str], aim: Hex, place: Hex) -> int:
    return sum([_blast(bomb, aim).get(place, 0) for bomb in bombs])


_blast = lru_cache(maxsize=2048)(ground.blast)


def runs(sky: Sky, most: int = 2) -> list[Run]:
    """The active fighter's best few attacks on the ground, the best first. It must be over the mapboard."""
    raid, fighter = _Raid(sky), sky.active
    kinds: dict[Attack, Callable[[], Iterator[Run]]] = {
        Strike.kind: raid.strikes,
        Strafe.kind: raid.strafes,
        DiveBomb.kind: raid.dives,
        RippleBomb.kind: raid.ripples,
        Designate.kind: raid.paintings,
    }
    found = [run for kind, listed in kinds.items() if not run_bar(sky, kind) for run in listed() if run.worth > 0]
    best, cost = sorted(found, key=lambda run: -run.worth)[:most], point_worth(sky, fighter)
    net = [run._replace(worth=run.worth - cost * flak(sky, fighter, run.order.overflown(sky))) for run in best]
    return sorted(net, key=lambda run: -run.worth)


def run_from(sky: Sky, fighter: Fighter) -> Run | None:
    """The best attack of a fighter, supposing it to be over the mapboard."""
    over = sky.copy()
    over.put(fighter)
    over.waiting, over.lines = (fighter.name,), {fighter.name: ()}
    return next(iter(runs(over, 1)), None)
