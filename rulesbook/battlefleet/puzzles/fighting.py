"""Goals about shots, missiles and repairs. A shot is judged as things stood before it, and never by its dice."""

from collections.abc import Iterator
from fractions import Fraction

from rulesbook.battlefleet.boards.battle.diagrams import measured
from rulesbook.battlefleet.boards.battle.picture import missile_reach
from rulesbook.battlefleet.boards.battle.plot import FIRE, GOAL, Caption, Mark, Sphere
from rulesbook.battlefleet.puzzles.battle import BattleGoal
from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.tactical.combat import CombatPhase
from rulesbook.battlefleet.tactical.damage import effect, suffer, take_hit
from rulesbook.battlefleet.tactical.detachments import Detachment
from rulesbook.battlefleet.tactical.formations import FORMATION_GAP, fire_groups, formations
from rulesbook.battlefleet.tactical.lasers import Fire, firing_range, range_to
from rulesbook.battlefleet.tactical.missiles import MISSILE_REACH, can_reach, in_reach, reach_centre
from rulesbook.battlefleet.tactical.ships import Missile, Ship, label
from rulesbook.battlefleet.tactical.space import true_distance
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.victory import victory_points
from rulesbook.battlefleet.tactical.withdrawal import WITHDRAWAL_RANGE, free_to_go
from rulesbook.core import Bar, Dice, counted
from rulesbook.core.chance import chances
from rulesbook.tabletop.goals import Play

_NO_SHOT = Bar("21.37", "You ceased fire without a shot.")


def _shots(play: Play[Battle]) -> list[Fire]:
    return [order for order in play.orders if isinstance(order, Fire)]


def _firers(battle: Battle, shot: Fire) -> list[Ship]:
    return [battle.ships[number] for number in shot.ships]


def _longest_line(ships: list[Ship], target: Ship | Missile) -> list[Mark]:
    return measured(max(ships, key=lambda ship: range_to([ship], target)).position, target.position)


class Shoot(BattleGoal):
    """So many `shots`, each looked up at `range` or less."""

    range: int
    shots: int = 1

    def _too_long(self, play: Play[Battle]) -> list[tuple[list[Ship], Ship | Missile]]:
        aimed = ((_firers(play.start, shot), play.start.unit(shot.target)) for shot in _shots(play))
        return [(ships, target) for ships, target in aimed if firing_range(ships, target).value > self.range]

    def miss(self, play: Play[Battle]) -> Bar | None:
        for ships, target in self._too_long(play):
            who, told = Detachment(ship.number for ship in ships), "{} fired at {}: {}. You need {} or less."
            return Bar(
                "23.28" if len(ships) > 1 else "21.15", told, who, target, firing_range(ships, target), self.range
            )
        if (count := len(_shots(play))) < self.shots:
            return Bar("21.37", "You ceased fire after {}.", counted(count, "shot")) if count else _NO_SHOT
        return None

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        for ships, target in self._too_long(play):
            yield from _longest_line(ships, target)


class FireTogether(BattleGoal):
    """A Fire Group fires as one."""

    def miss(self, play: Play[Battle]) -> Bar | None:
        if not (shots := _shots(play)):
            return _NO_SHOT
        return Bar("23.24", "{} fired alone.", Detachment(shots[0].ships)) if len(shots[0].ships) == 1 else None


class _BestShot(BattleGoal):
    """No other first shot has a better chance."""

    def _does_it(self, battle: Battle, target: Ship | Missile, result: str) -> bool:
        raise NotImplementedError

    def _chance(self, battle: Battle, shot: Fire) -> Fraction:
        def result(dice: Dice) -> str:
            return shot.roll(battle, dice)[1].result

        target = battle.unit(shot.target)
        return sum((part for it, part in chances(result).items() if self._does_it(battle, target, it)), Fraction(0))

    def _chances(self, battle: Battle) -> dict[Fire, Fraction]:
        return {shot: self._chance(battle, shot) for shot in CombatPhase().offers(battle) if isinstance(shot, Fire)}

    def miss(self, play: Play[Battle]) -> Bar | None:
        if not (shots := _shots(play)):
            return _NO_SHOT
        found = self._chances(play.start)
        own, best = found[shots[0]], max(found.values())
        told = "Whatever the dice did, that shot's chance was {:.0%}. Another had {:.0%}."
        return Bar("21.45", told, float(own), float(best)) if own < best else None

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        for shot in _shots(play)[:1]:
            target = play.start.unit(shot.target)
            yield Caption(target.position, f"{float(self._chance(play.start, shot)):.0%}", FIRE)


class Cripple(_BestShot):
    def _does_it(self, battle: Battle, target: Ship | Missile, result: str) -> bool:
        return effect(target, result) in ("crippled", "destroyed")


class Silence(_BestShot):
    def _does_it(self, battle: Battle, target: Ship | Missile, result: str) -> bool:
        return effect(target, result) in ("Laser destroyed", "neutralized", "destroyed")


class Score(_BestShot):
    def _does_it(self, battle: Battle, target: Ship | Missile, result: str) -> bool:
        suffer(after := battle.copy(), target, result)
        return victory_points(after, battle.side) > victory_points(battle, battle.side)


class Group(BattleGoal):
    """A Fire Group whose shot at the `target` would be looked up at `range` or less."""

    target: int
    range: int

    def _best(self, battle: Battle) -> list[Ship]:
        target = battle.ships[self.target]
        groups = ([battle.ships[number] for number in group] for group in battle.groups)
        return min((ships for ships in groups if ships[0].side != target.side), key=lambda it: range_to(it, target))

    def miss(self, play: Play[Battle]) -> Bar | None:
        ships = self._best(play.now)
        reach, who = firing_range(ships, play.now.ships[self.target]), Detachment(ship.number for ship in ships)
        told = "The group is {}, and is measured from its furthest ship: {}. You need {} or less."
        return Bar("23.28", told, who, reach, self.range) if reach.value > self.range else None

    def sought(self, play: Play[Battle]) -> Iterator[Mark]:
        yield Sphere(play.now.ships[self.target].position, 1, GOAL)

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        yield from _longest_line(self._best(play.now), play.now.ships[self.target])


class FillGroup(BattleGoal):
    """To have a Fire Group, by no more than so many `launches`."""

    launches: int

    def miss(self, play: Play[Battle]) -> Bar | None:
        if (count := len(play.now.launched)) > self.launches:
            return Bar("22.14", "You launched {}.", counted(count, "fighter"))
        if any(map(fire_groups, formations(play.now.fleet(play.side)))):
            return None
        told = "No three of your working lasers share a velocity, each within {} cubes of another."
        return Bar("23.22", told, FORMATION_GAP)

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        return (Caption(ship.position, "no laser", FIRE) for ship in play.now.fleet(play.side) if not ship.can_fire)


class StrikeAll(BattleGoal):
    """Each enemy ship has a missile in its cube."""

    def _spared(self, play: Play[Battle]) -> list[Ship]:
        """As the missiles stood when the last had moved, since they burn out in this turn."""
        battle = next(it for it in reversed(play.states) if it.missiles)
        cubes = {missile.position for missile in battle.missiles.values() if missile.aimed}
        return [ship for ship in battle.fleet(enemy_of(play.side)) if ship.position not in cubes]

    def miss(self, play: Play[Battle]) -> Bar | None:
        return next((Bar("22.38", "No missile is in the cube of {}.", ship) for ship in self._spared(play)), None)

    def sought(self, play: Play[Battle]) -> Iterator[Mark]:
        return (Sphere(ship.position, 1, GOAL) for ship in play.now.fleet(enemy_of(play.side)))

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        return (Caption(ship.position, "no missile", FIRE, (0, -34)) for ship in self._spared(play))


class Threaten(BattleGoal):
    """As a turn begins, a missile of the player's can reach the `target`."""

    target: int

    def miss(self, play: Play[Battle]) -> Bar | None:
        target, missiles = play.now.ships[self.target], list(play.now.missiles.values())
        if not missiles:
            return Bar("22.0", "You launched no missile.")
        if any(can_reach(missile, target.position) for missile in missiles):
            return None
        centre, told = reach_centre(missiles[0]), "{} will coast to {}. {} is {} cubes from there, and it can steer {}."
        return Bar("22.37", told, missiles[0], centre, target, true_distance(centre, target.position), MISSILE_REACH)

    def sought(self, play: Play[Battle]) -> Iterator[Mark]:
        yield Sphere(play.now.ships[self.target].position, 1, GOAL)

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        for missile in list(play.now.missiles.values())[:1]:
            yield from missile_reach(missile)
            yield from measured(reach_centre(missile), play.now.ships[self.target].position)


class Intercept(BattleGoal):
    """To fire at a missile, just launched, that could strike one of the player's ships next turn."""

    def _next_turn(self, battle: Battle, number: int) -> tuple[Battle, Missile]:
        moved, missile = battle.copy(), battle.missiles[number]
        moved.ships = {number: ship.moved() for number, ship in battle.ships.items()}
        return moved, missile._replace(position=missile.position + missile.drift)

    def miss(self, play: Play[Battle]) -> Bar | None:
        if not (shots := _shots(play)):
            return _NO_SHOT
        if (number := shots[0].target) not in play.start.missiles:
            return Bar("22.31", "You fired at {}. A missile flies on, whatever befalls its launcher.", label(number))
        moved, missile = self._next_turn(play.start, number)
        told = "{} will coast to {}, which is more than {} cubes from where you will be. It was harmless."
        return None if in_reach(moved, missile) else Bar("22.37", told, missile, reach_centre(missile), MISSILE_REACH)

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        for shot in _shots(play)[:1]:
            if shot.target in play.start.missiles:
                yield from missile_reach(self._next_turn(play.start, shot.target)[1])


class Withstand(BattleGoal):
    """No one of these `hits` would leave any of the player's ships with major damage."""

    hits: tuple[str, ...]

    def _weak_spots(self, play: Play[Battle]) -> list[tuple[Ship, str]]:
        trials = ((ship, hit, take_hit(ship, hit)) for ship in play.now.fleet(play.side) for hit in self.hits)
        return [(ship, hit) for ship, hit, after in trials if after is None or after.has_major_damage]

    def miss(self, play: Play[Battle]) -> Bar | None:
        told = "One {} on {}, and it would be past repair: {}."
        return next((Bar("24.13", told, hit, ship, effect(ship, hit)) for ship, hit in self._weak_spots(play)), None)

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        for ship, hit in dict(self._weak_spots(play)).items():
            yield Caption(ship.position, f"{hit}: {effect(ship, hit)}", FIRE)


class SendHome(BattleGoal):
    """To withdraw each ship that has no weapon and is free to go, and no other."""

    def _wrong(self, play: Play[Battle]) -> list[Ship]:
        free, left = free_to_go(play.start), play.now.ships
        return [it for it in play.start.fleet(play.side) if it.number in free and it.is_armed != (it.number in left)]

    def miss(self, play: Play[Battle]) -> Bar | None:
        for ship in self._wrong(play):
            if ship.is_armed:
                return Bar("19.22", "{} could still fight, and it can never come back.", ship)
            told = "{} has no weapon. It was over {} cubes from every enemy, so it could have gone."
            return Bar("19.23", told, ship, WITHDRAWAL_RANGE)
        return None

    def faults(self, play: Play[Battle]) -> Iterator[Mark]:
        return (Caption(it.position, "no weapon", FIRE) for it in self._wrong(play) if not it.is_armed)
