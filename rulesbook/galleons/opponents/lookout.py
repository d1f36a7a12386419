"""Looking ahead without dice: the ships nearby fly on as their captains would, and each shot counts by its odds."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from rulesbook.galleons.battle.allowances import is_downwind, kite_allowance
from rulesbook.galleons.battle.contact import ram_number
from rulesbook.galleons.battle.courses import Helm
from rulesbook.galleons.battle.movement import can_move
from rulesbook.galleons.battle.ships import BATTERY, FLIERS, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.targets import find_target, possible_shots
from rulesbook.galleons.battle.victory import RUIN, is_fighting
from rulesbook.galleons.opponents.errands import errand, nerves, unruined
from rulesbook.galleons.opponents.gunner import best_shots
from rulesbook.galleons.opponents.judgement import (
    MAN,
    RUBBLE,
    Mark,
    hull_left,
    pace,
    weight_of_fire,
    worth,
    would_carry,
)
from rulesbook.galleons.opponents.mate import could_close, evasion_of
from rulesbook.galleons.opponents.pilot import Pilot
from rulesbook.galleons.opponents.scoring import scorer
from rulesbook.galleons.opponents.standard import usual_temper
from rulesbook.galleons.opponents.temper import STANDARD, Temper
from rulesbook.galleons.weapons import GRAPNEL, HALE, HAND_ARMS, LOB, next_shot

_CAST = 4  # units, with the ship herself
_USUAL_GUST = 4
_LATER = 0.7  # what next turn counts for, since the dice may spoil the forecast
_BOARDED = 0.35  # the share of a ship that is lost when a stronger crew can run her down
_BOULDER = 0.12  # the share of a ship that is lost with each lob gun's shot, since a hit leaves her helpless
_ASIDE = 0.3  # what the defenders count for, to a ship that has a city to ruin


def strength(unit: Ship) -> float:
    """The root of her fire times what she can take, since two such ships are twice as strong as one."""
    fire = weight_of_fire(unit, Mark(SHIP, 1))
    if unit.kind != SHIP:
        return fire * 1.5 if unit.kind == BATTERY else unit.men / 5
    if not is_fighting(unit):
        return 0
    hull = max(0.5, hull_left(unit) * (1 - min(0.7, unit.fire / (2 * unit.size))) + unit.men / 10)
    handicaps = 0.15 * bool(unit.stunned) + 0.06 * bool(unit.rudder) + 0.03 * bool(unit.lifters)
    handicaps += 0.25 * unit.is_immobile + 0.05 * min(3, unit.screws + unit.rows_lost)
    held = unit.men / (unit.men + 2 * sum(unit.boarders.men.values())) if unit.boarders and unit.men else 1
    return float(((fire + 1) * hull * (1 + unit.design.armour / 2)) ** 0.5) * (1 - handicaps) * held


def _endurance(unit: Ship) -> float:
    """The harm that puts her out of the fight, in hull boxes."""
    return max(2, (hull_left(unit) if unit.kind == SHIP else 0) + MAN * unit.men)


def neighbours(view: Battle, ship: Ship) -> list[Ship]:
    """The few that matter most to her move. None, if no enemy could be in action with her by next turn."""

    def slack(unit: Ship) -> int:
        return unit.hex.distance(ship.hex) - max(unit.reach, ship.reach) - (unit.kind != BATTERY) * pace(unit)

    foes = sorted([it for it in view.enemies(ship.team) if slack(it) <= pace(ship)], key=slack)
    return foes[: _CAST - 1]


class Lookout:
    """What may come of one ship's move, in the hull boxes that she would give for it."""

    def __init__(self, view: Battle, ship: Ship, others: list[Ship], temper: Temper) -> None:
        self.ship, self.temper = ship, temper
        self.scene = view.copy()
        wards = [unit for unit in view.units.values() if unit.passenger]
        self.scene.units = {unit.name: unit for unit in (ship, *others, *wards)}
        teams = dict.fromkeys(view.teams.values(), 0.0)
        for unit in view.units.values():
            teams[unit.team] += strength(unit)
        rivals = max(1, sum(map(bool, teams.values())) - 1)
        shares = {it.name: strength(it) / (teams[it.team] or 1) / _endurance(it) for it in (ship, *others)}
        box = (shares[ship.name] + max(shares[it.name] for it in others)) / 2 or 1
        nerve = temper.care * nerves(view)
        self.stakes = {
            name: share / box * (-nerve if name == ship.name else 1 / rivals) for name, share in shares.items()
        }
        self.stakes |= {it.name: self.stakes[it.name] * temper.fliers for it in others if it.kind == FLIERS}
        if city := unruined(view, ship.side):  # which is all that she has to destroy
            left = RUBBLE * sum([RUIN - view.ruin[name] for name in city])
            self.stakes = {name: min(stake, _ASIDE * stake) for name, stake in self.stakes.items()}
            self.stakes |= dict.fromkeys(city, 1 / left / box)

    def _temper(self, side: str) -> Temper:
        return self.temper if side == self.ship.side else usual_temper(self.scene, side)

    def _fly(self, battle: Battle, side: str) -> None:
        battle.waiting, temper = (side,), self._temper(side)
        for unit in battle.fleet(side):
            if not unit.lashed and can_move(battle, unit):
                ship = battle.own(unit.name)
                gust = kite_allowance(_USUAL_GUST, is_downwind(ship.facing, battle.wind), ship.screws)
                ship.points = gust if ship.design.drive == "kite" else max(0, ship.speed - ship.owed)
                ship.owed, ship.altitude = 0, min(ship.altitude, ship.ceiling)
                task = errand(battle, ship, temper)
                pilot = Pilot(battle, ship, task, scorer(battle, ship, task, temper))
                _put(ship, pilot.best_course(Helm(ship.hex, ship.facing, ship.altitude, ship.points))[0])

    def _fire(self, battle: Battle) -> Iterator[float]:
        for side in {unit.side: None for unit in battle.units.values()}:
            battle.waiting = (side,)
            for name, shots in groupby(list(possible_shots(battle, side)), attrgetter("ship")):
                ship = battle.own(name)
                for label, shot in best_shots(battle, ship, list(shots), self._temper(side)).items():
                    gun = ship.guns[label]
                    ready = battle.turn + 1 if gun.weapon in HAND_ARMS else next_shot(gun.weapon, battle.turn)
                    ship.set_gun(label, gun._replace(ready=ready, state="spent" * (gun.weapon == HALE)))
                    if shot.target in self.stakes and gun.weapon != GRAPNEL:
                        seen = find_target(battle, ship, shot.target)
                        harm = worth(ship, gun.weapon, seen.distance, seen.rise, seen.unit, shot.load)
                        harm *= 1 + ship.skill / 4
                        if gun.weapon == LOB and seen.unit and seen.unit.kind == SHIP:
                            harm += _BOULDER * _endurance(seen.unit)
                        yield harm * self.stakes[shot.target]

    def _phase(self, battle: Battle) -> float:
        """The fire that ends a side's phase."""
        gain = sum(self._fire(battle))
        battle.order = battle.order[1:]
        for name in [unit.name for unit in battle.units.values() if unit.stunned]:
            battle.own(name).stunned -= 1
        return gain

    def _rest_of_turn(self, battle: Battle) -> float:
        gain = 0.0
        while battle.order:
            self._fly(battle, battle.order[0])
            gain += self._phase(battle)
        return gain

    def _boardings(self, battle: Battle) -> Iterator[float]:
        for ship in battle.units.values():
            prey = errand(battle, ship, self._temper(ship.side)).board if ship.kind == SHIP else None
            if prey and not ship.stunned and would_carry(ship, prey, STANDARD.odds) and could_close(battle, ship, prey):
                is_sure = ship.high_martian or self._temper(ship.side).will_grapple
                chance = 1 if is_sure else max(1, ram_number(evasion_of(battle, prey), ship.skill).value) / 4
                yield chance * _BOARDED * _endurance(prey) * self.stakes.get(prey.name, 0)

    def if_first(self, side: str) -> float:
        """This turn, if that side is the first to move."""
        battle, first = self.scene.copy(), self.scene.order.index(side)
        battle.order = battle.order[first:] + battle.order[:first]
        return self._rest_of_turn(battle)

    def after(self, end: Helm) -> float:
        """Until the enemy has had his next move, if hers ends there."""
        battle = self.scene.copy()
        _put(battle.own(self.ship.name), end)
        is_last = len(battle.order) == 1
        gain = self._phase(battle) + self._rest_of_turn(battle)
        battle.turn += 1
        gain += sum(self._boardings(battle))
        if is_last:
            present = {unit.side for unit in battle.units.values()}
            sides = tuple([side for side in battle.sides if side in present])
            for first in range(len(sides)):
                branch = battle.copy()
                branch.order = sides[first:] + sides[:first]
                gain += _LATER * self._rest_of_turn(branch) / len(sides)
        return gain


def _put(ship: Ship, end: Helm) -> None:
    ship.hex, ship.facing, ship.altitude, ship.berths = end.hex, end.facing, end.altitude, {}
