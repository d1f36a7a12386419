"""The goals of a fleet battle's puzzles that are about guns: the shots that a move leaves, and those declared."""

from collections.abc import Iterator

from rulesbook.battlespace.battle import clans, declaring, gunnery
from rulesbook.battlespace.battle.move_orders import Sixes
from rulesbook.battlespace.battle.sight import facings_struck, hour_of_attack, sight
from rulesbook.battlespace.battle.state import Attack, Battle, Unit
from rulesbook.battlespace.boards.battle.picture import FIRE, bay_counts, field_of_fire
from rulesbook.battlespace.boards.battle.previews import shots_at
from rulesbook.battlespace.boards.battle.scenery import at, bearing
from rulesbook.battlespace.puzzles.battle import OfShip, note, ring
from rulesbook.core import Bar, Log, Order, Total, counted
from rulesbook.tabletop import Line, Shape, towards
from rulesbook.tabletop.goals import GOLD, Goal, Play


def _bays(battle: Battle, ship: str, target: str) -> tuple[int, ...]:
    shot = shots_at(battle, battle.units[target]).get(ship) if target in battle.units else None
    return shot.bays if shot else ()


def _best_number(battle: Battle, ship: str, target: str) -> Total | None:
    numbers = [gunnery.shot(battle, Attack(ship, target, bay)).to_hit for bay in _bays(battle, ship, target)]
    return min(numbers, key=lambda number: number.value, default=None)


def _line(battle: Battle, ship: str, target: str) -> Shape:
    return Line([at(battle, battle.everyone[name].hex) for name in (ship, target)], FIRE, 2.5, has_arrow=True)


def _struck(battle: Battle, ship: str, target: Unit) -> tuple[str, ...]:
    return facings_struck(target.craft.design, hour_of_attack(battle.units[ship], target))


def _hexsides(battle: Battle, unit: Unit, facing: str, colour: str) -> Iterator[Shape]:
    """Those through which that armor is hit."""
    for side in range(6):
        if facings_struck(unit.craft.design, 2 * side or 12) == (facing,):
            way = bearing(battle, unit.facing + (-side if unit.rolled else side))
            yield Line([towards(at(battle, unit.hex), way + turn, 0.72) for turn in (-30, 30)], colour, 5)


class BringToBear(OfShip):
    target: str
    bays: int = 1

    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        battle, target = play.now, play.now.everyone[self.target]
        if (count := len(_bays(battle, self.ship, self.target))) >= self.bays:
            return None
        told = "{} has {} on {}, and needs {}. Each hex shows how many face that way, but they must also reach."
        bar = gunnery.bar_to_target(battle, unit, target, sight(battle, unit, target))
        return bar or Bar("Firing Arcs", told, unit, counted(count, "bay"), target, self.bays)

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield ring(play.now, self.target)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        if unit := play.now.units.get(self.ship):
            yield from bay_counts(play.now, unit, min(7, unit.hex.distance(play.now.everyone[self.target].hex) + 1))


class HitOn(BringToBear):
    """Its best bay needs no more than this `number`."""

    number: int = 6

    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        best = _best_number(play.now, self.ship, self.target)
        if best and best.value > self.number:
            return Bar("Making the Attack", "{} hits on {} ({}), not {}.", unit, best.value, best, self.number)
        return super().fault(play, unit)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        if best := _best_number(play.now, self.ship, self.target):
            yield from (_line(play.now, self.ship, self.target), note(play.now, self.target, f"needs {best.value}"))
        else:
            yield from super().blame(play, pane)


class Strike(BringToBear):
    """Its fire must fall on that armor, with no corner to give the target a choice."""

    facing: str = "aft"

    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        struck = _struck(play.now, self.ship, play.now.everyone[self.target])
        if struck == (self.facing,):
            return super().fault(play, unit)
        choice = ", as it chooses at a corner" * (len(struck) > 1)
        return Bar("Applying Damage", "{} would be hit on its {} armor{}.", self.target, " or ".join(struck), choice)

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        return _hexsides(play.now, play.now.everyone[self.target], self.facing, GOLD)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield _line(play.now, self.ship, self.target)


class KeepClear(OfShip):
    """No more than so many enemy `bays` bear on it."""

    bays: int = 0

    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        shots = shots_at(play.now, unit)
        count = sum(len(shot.bays) for shot in shots.values())
        told = "{} can fire {} at {}. The tinted hexes are those that it reaches."
        return Bar("Firing Arcs", told, " and ".join(shots), counted(count, "bay"), unit) if count > self.bays else None

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        battle = play.now
        for name in shots_at(battle, battle.units[self.ship]) if self.ship in battle.units else ():
            yield from field_of_fire(battle, battle.units[name], battle.units[name].craft.working_bays)
            yield _line(battle, name, self.ship)


class BeHardToHit(OfShip):
    """No bay of the `enemy` needs less than this `number`."""

    enemy: str
    number: int

    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        best = _best_number(play.now, self.enemy, self.ship)
        if best is None or best.value >= self.number:
            return None
        told = "{} hits on {} ({}), and the goal is {}."
        return Bar("Making the Attack", told, self.enemy, best.value, best, self.number)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        if best := _best_number(play.now, self.enemy, self.ship):
            yield from (_line(play.now, self.enemy, self.ship), note(play.now, self.ship, f"hit on {best.value}"))


class Shield(OfShip):
    """No enemy can force a hit on that armor. At a corner it may choose the other."""

    facing: str

    def _threats(self, battle: Battle) -> list[str]:
        unit = battle.everyone[self.ship]
        return [name for name in shots_at(battle, unit) if _struck(battle, name, unit) == (self.facing,)]

    def fault(self, play: Play[Battle], unit: Unit) -> Bar | None:
        told = "The line from {} enters by the {} side of {}, which has {} armor."
        names, armor = " and ".join(self._threats(play.now)), unit.craft.armor_on(self.facing)
        return Bar("Applying Damage", told, names, self.facing, unit, armor) if names else None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        return _hexsides(play.now, play.now.everyone[self.ship], self.facing, FIRE)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        return (_line(play.now, name, self.ship) for name in self._threats(play.now))


def _declared(play: Play[Battle]) -> tuple[Battle, list[Attack]]:
    """The battle and the player's attacks just before the dice, which the last order may have set rolling."""
    battle = next(state for state in reversed(play.states) if state.job == play.start.job and state.queue).copy()
    for order in play.orders[-1:]:
        if isinstance(order, Order) and battle.active.side == play.side and not order.bar(battle):
            order.carry_out(battle, Sixes(), Log(Sixes()))
    return battle, [attack for attack in battle.attacks if battle.units[attack.attacker].side == play.side]


def _band(battle: Battle, attack: Attack) -> int:
    return gunnery.band_of(sight(battle, battle.units[attack.attacker], battle.units[attack.target]))


class _OfAttacks(Goal[Battle]):
    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        battle, attacks = _declared(play)
        for ship, target in dict.fromkeys((attack.attacker, attack.target) for attack in attacks):
            yield _line(battle, ship, target)


class Declare(_OfAttacks):
    """Bays whose Fire Factors add up to so many are declared, at the `target` if one is named."""

    factors: int
    target: str = ""
    rule: str = "Heat"

    def miss(self, play: Play[Battle]) -> Bar | None:
        battle, attacks = _declared(play)
        aimed = [it for it in attacks if self.target in ("", it.target)]
        bays = [battle.units[it.attacker].craft.design.bays[it.bay] for it in aimed]
        total = sum(bay.factors[_band(battle, it)] for bay, it in zip(bays, aimed, strict=True))
        told = "Declared at {}: Fire Factors of {}, for {} heat. The goal is {}."
        figures = self.target or "the enemy", total, sum(bay.heat for bay in bays), self.factors
        return Bar(self.rule, told, *figures) if total < self.factors else None

    def marks(self, play: Play[Battle], pane: str) -> list[Shape]:
        return [ring(play.now, self.target)] if self.target else []


class Promise(_OfAttacks):
    """The attacks declared do so much `damage` on average."""

    damage: float

    def miss(self, play: Play[Battle]) -> Bar | None:
        battle, attacks = _declared(play)
        mean = sum(declaring.expected_damage(battle, it, _band(battle, it)) for it in attacks)
        numbers = ", ".join(dict.fromkeys(str(gunnery.shot(battle, it).to_hit) for it in attacks)) or "nothing fired"
        told = "That averages {:.1f} damage, and the goal is {:g}. To hit: {}."
        return Bar("Making the Attack", told, mean, self.damage, numbers) if mean < self.damage else None


class DeclareAtSail(_OfAttacks):
    target: str
    bays: int

    def miss(self, play: Play[Battle]) -> Bar | None:
        count = sum(it.mode == "sail" for it in _declared(play)[1])
        told = "You aimed {} at the sail, and the goal is {}. Each hit takes just 1 from it, however big the gun."
        return Bar("Attacking the Jump Sail", told, counted(count, "bay"), self.bays) if count < self.bays else None

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        yield ring(play.now, self.target)


class KeepBound(_OfAttacks):
    """The Clan rules still forbid the `enemy` to attack the `ship`."""

    ship: str
    enemy: str

    def miss(self, play: Play[Battle]) -> Bar | None:
        battle, _ = _declared(play)
        if clans.bar_to_engage(battle, battle.units[self.enemy], battle.units[self.ship]):
            return None
        return Bar(clans.RULE, "{} has fired on {}, which may now answer.", self.ship, self.enemy)
