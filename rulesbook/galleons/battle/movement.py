"""The moving player's ships, one after another, a step at a time."""

from collections.abc import Sequence
from functools import lru_cache

from rulesbook.core import Action, Bar, Concerns, Dice, Log, Order, Step, Who, Whom, counted, noted
from rulesbook.core.plain_data import maker
from rulesbook.galleons.battle import torpedoes
from rulesbook.galleons.battle.allowances import allowance
from rulesbook.galleons.battle.aspects import berths, take_berth
from rulesbook.galleons.battle.bombing import Drop, drops_for
from rulesbook.galleons.battle.contact import RAMMING, lash
from rulesbook.galleons.battle.courses import OVER, Helm
from rulesbook.galleons.battle.crew import TRIMSMAN
from rulesbook.galleons.battle.manoeuvres import (
    HALT,
    STEPS,
    flee,
    foresee,
    halt,
    is_moving,
    offered_steps,
    take_step,
)
from rulesbook.galleons.battle.mines import CutMines
from rulesbook.galleons.battle.offers import reused
from rulesbook.galleons.battle.orders import Listed, ShipOrder, not_yours, open_to
from rulesbook.galleons.battle.prizes import carry_on_scuttling
from rulesbook.galleons.battle.repairs import burn
from rulesbook.galleons.battle.ships import BATTERY, FLIERS, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.trim import sink
from rulesbook.galleons.battle.victory import end_if_decided

RULE = "Movement"
MAX_STEPS = 100
_MOBILE = (SHIP, FLIERS)
_STEP_NAMES = frozenset(STEPS)
_helm = maker(Helm)


def start_of(ship: Ship) -> Helm:
    if flown := ship.flown:  # her move goes on from its plotted half
        rest = max(0, ship.points - ship.spent), flown.hexes, flown.dropped + ship.sank, flown.climbed, flown.turns
        return Helm(ship.hex, ship.facing, ship.altitude, *rest, end=flown.end)
    return _helm((ship.hex, ship.facing, ship.altitude, ship.points, 0, 1 if ship.sank else 0, 0, 0, False, ""))


def has_begun(battle: Battle) -> bool:
    """Whether the ship at the helm has done anything yet."""
    ship, helm = battle.units.get(battle.focus), battle.helm
    return bool(helm and (ship is None or helm != start_of(ship) or ship.drops))


def _take_helm(battle: Battle, ship: Ship) -> None:
    battle.focus, battle.helm = ship.name, start_of(ship)
    if ship.name in (unmoved := battle.unmoved):
        place = unmoved.index(ship.name)
        battle.unmoved = unmoved[:place] + unmoved[place + 1 :]


def _turn_bar(battle: Battle, name: str) -> Bar | None:
    """Why this ship may not take the place of the one at the helm."""
    if bar := not_yours(battle, name, RULE):
        return bar
    if name not in battle.unmoved or not can_move(battle, battle.units[name]):
        return Bar(RULE, "{} has had her move, or cannot make one.", name)
    return Bar(RULE, "End the move of {} first.", battle.focus) if has_begun(battle) else None


def _switch_to(battle: Battle, name: str) -> None:
    battle.unmoved = (battle.focus, *battle.unmoved)
    _take_helm(battle, battle.units[name])


class Move(Order[Battle]):
    """Some `steps` of one ship's move, from `STEPS`. The rest lapse if she meets a ship or damage rules one out."""

    ship: Who[str]
    steps: tuple[str, ...]

    def _course(self, battle: Battle) -> Helm | Bar:
        ship = battle.units[self.ship]
        helm = battle.helm if battle.helm and ship.name == battle.focus else start_of(ship)
        if not self.steps or self.steps[0] == HALT:
            return helm
        return OVER if ship.stunned or ship.struck else foresee(battle, ship, helm, self.steps)

    def bar(self, battle: Battle) -> Bar | None:
        if len(self.steps) > MAX_STEPS or not _STEP_NAMES.issuperset(self.steps):
            return Bar(RULE, "Give up to {} steps, from: {}.", MAX_STEPS, Listed(STEPS))
        if self.ship != battle.focus and (bar := _turn_bar(battle, self.ship)):
            return bar
        course = self._course(battle)
        return course if isinstance(course, Bar) else None

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        ship = battle.own(self.ship)
        if self.ship != battle.focus:
            _switch_to(battle, self.ship)
        has_stepped = False
        for step in self.steps:
            if has_stepped and (battle.threats or battle.losses or not is_moving(battle, ship)):
                break
            if step == HALT:
                halt(battle, ship, dice, log)
                break
            if not (has_stepped := take_step(battle, ship, step, dice, log)):
                break

    def concerns(self, view: Battle) -> Concerns:
        course = self._course(view)
        return Concerns((self.ship,), place=course.hex if isinstance(course, Helm) else None)

    def __str__(self) -> str:
        return f"{self.ship}: {Listed(STEPS.get(step, step) for step in self.steps)}"


class NextShip(Order[Battle]):
    """Move another ship first."""

    ship: Who[str]

    heading = "Move another ship"

    def bar(self, battle: Battle) -> Bar | None:
        return None if self.ship == battle.focus else _turn_bar(battle, self.ship)

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        if self.ship != battle.focus:
            _switch_to(battle, self.ship)

    def __str__(self) -> str:
        return f"Move {self.ship} next"


class TakeBerth(ShipOrder):
    """In a shared hex: `other` lies in her aspect `mine`, and she in its aspect `theirs`."""

    other: Whom[str]
    mine: str
    theirs: str

    rule = RULE
    heading = "Take station"
    is_basic = True

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        other = battle.units.get(self.other)
        if ship.name != battle.focus or other is None or other is ship or other.hex != ship.hex:
            return "Only the ship that is moving takes station, and on a ship in her own hex."
        if other.name in ship.lashed:
            return "They are grappled, and lie as they met."
        return None if (self.mine, self.theirs) in berths(ship.facing, other.facing) else "Their facings rule that out."

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        other = battle.own(self.other)
        take_berth(ship, other, berths(ship.facing, other.facing)[self.mine, self.theirs])
        log.add(RULE, "{} lies to {} of {}, who lies to {} of her.", other.name, self.mine, ship.name, self.theirs)

    def __str__(self) -> str:
        return f"{self.ship}: {self.other} in my {self.mine} aspect, I in her {self.theirs}"


class Tow(ShipOrder):
    """End her move by grappling a friend in her hex or, if they began the phase grappled, rig the cable."""

    other: Whom[str]

    rule = "Towing"

    def objection(self, battle: Battle, ship: Ship) -> str | None:
        other = battle.units.get(self.other)
        if ship.name != battle.focus or ship.kind != SHIP or other is None or not other.is_beside(ship):
            return "She must be moving, and in the other ship's hex at the same altitude."
        if other.team != ship.team or ship.boarders or other.boarders:
            return "Only a friend or a prize can be towed, and not while boarders are aboard."
        if ship.tow or ship.tug or other.tow or other.tug:
            return "One of them has a cable rigged already."
        if other.name in ship.lashed and (has_begun(battle) or not other.idle or len(ship.lashed + other.lashed) > 2):
            return "Rigging the cable takes both ships a whole movement phase, grappled to no other."
        return None

    def obey(self, battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
        battle.own_all()
        other = battle.units[self.other]
        halt(battle, ship, dice, log)
        if other.name in ship.lashed:
            battle.unlash(ship)
            ship.tow, other.tug = other.name, ship.name
            note = "" if other.is_manned(TRIMSMAN) else " She cannot be moved until her trim station is manned."
            log.add("Towing", "{} rigs a cable to {}.{}", ship.name, other.name, note)
        else:
            log.add(RAMMING, "{} comes alongside {}.", ship.name, other.name)
            lash(ship, other, log)
        battle.unmoved = tuple(name for name in battle.unmoved if name != other.name)

    def __str__(self) -> str:
        return f"{self.ship}: make fast to {self.other} for a tow"


_move, _next_ship, _take_berth = reused(Move), reused(NextShip), reused(TakeBerth)
_tow, _cut_mines = reused(Tow), reused(CutMines)


@lru_cache(maxsize=2048)
def _moves(ship: str, steps: tuple[str, ...]) -> tuple[Move, ...]:
    return tuple(_move(ship, (step,)) for step in (HALT, *steps))


def _is_lashed_to_a_friend(battle: Battle, ship: Ship) -> bool:
    return any(battle.units[name].team == ship.team for name in ship.lashed)


def can_move(battle: Battle, ship: Ship) -> bool:
    if ship.kind not in _MOBILE or ship.stunned or ship.struck or ship.tug:
        return False
    return not ship.lashed or _is_lashed_to_a_friend(battle, ship)


def _may_take_station(battle: Battle, ship: Ship) -> bool:
    return any(other.name not in ship.lashed for other in battle.beside(ship))


def _orders_beside(battle: Battle, ship: Ship, other: Ship) -> list[ShipOrder]:
    if other.team != ship.team:
        return [_take_berth(ship.name, other.name, *pair) for pair in berths(ship.facing, other.facing)]
    return [] if battle.basic else [_tow(ship.name, other.name)]


def _burn_and_sink(battle: Battle, side: str, dice: Dice, log: Log) -> None:
    battle.own_all()
    for ship in battle.fleet(side):
        if ship.fire and not ship.fate:
            burn(battle, ship, dice, log)
        if ship.scuttling and not ship.fate:
            carry_on_scuttling(battle, ship, dice, log)
        if not ship.fate and ship.kind in _MOBILE:
            ship.sank = ship.hull_hits > 0 and sink(battle, ship, log)


class Moving(Step[Battle]):
    name = "move"
    title = "Movement"
    rule = RULE
    summary = "The moving player flies each ship, and drops things as she passes."
    orders = (Move, NextShip, TakeBerth, Tow, Drop, CutMines)

    def begin(self, battle: Battle, dice: Dice, log: Log) -> None:
        side = battle.order[0]
        log.add(
            "Sequence of Play", "Turn {}: {} moving", battle.turn, "You are" if side == "You" else side, kind="heading"
        )
        fleet = battle.fleet(side)
        for ship in fleet:
            if ship.fire or ship.scuttling or ship.sank or (ship.hull_hits and ship.altitude > ship.ceiling):
                _burn_and_sink(battle, side, dice, log)
                fleet = battle.fleet(side)
                break
        unmoved = []
        for ship in fleet:
            if ship.kind == BATTERY and ship.idle:
                continue
            ship = battle.own(ship.name)
            ship.idle = not ship.sank and (ship.idle or not ship.flown)
            if can_move(battle, ship):
                points = allowance(battle, ship, dice)
                ship.points = max(0, noted("Movement points", points) - ship.owed)
                if ship.flown:
                    ship.points = min(ship.points, ship.spent + (ship.reserve or 0))  # [Plotted Movement]
                if ship.gust:
                    log.add("Kites", "{} has {} ({}).", ship.name, counted(ship.points, "point"), points)
                unmoved.append(ship.name)
            else:
                ship.way = ship.spent = 0
            ship.owed, ship.gust, ship.reserve = 0, 0, None
        battle.waiting, battle.unmoved, battle.focus, battle.helm = (side,), tuple(unmoved), "", None
        torpedoes.wind_up(battle, side)

    def asks(self, battle: Battle) -> bool:
        ship = battle.units.get(battle.focus)
        if battle.helm is None or ship is None or not (ship.kind == FLIERS or battle.is_commanded(ship)):
            return False
        # A ship that has been stopped may still choose where in the hex she lies.
        return is_moving(battle, ship) or _may_take_station(battle, ship)

    def pass_on(self, battle: Battle, dice: Dice, log: Log) -> None:
        if battle.helm and battle.focus in battle.units:
            ship = battle.own(battle.focus)
            if not (is_moving(battle, ship) and flee(battle, ship, dice, log)):
                halt(battle, ship, dice, log)
            return
        battle.helm = None
        for name in battle.unmoved:
            if (next_up := battle.units.get(name)) and can_move(battle, next_up):
                _take_helm(battle, next_up)
                return
        battle.unmoved, battle.focus = (), ""
        battle.finish()

    def prompt(self, battle: Battle) -> str:
        assert battle.helm
        ship, helm = battle.units[battle.focus], battle.helm
        if not is_moving(battle, ship):
            return f"{ship.name} has been stopped. Choose where in the hex she lies, and end her move."
        turn = " She may turn a hexside for nothing." if helm.may_turn and ship.kind == SHIP else ""
        return f"Move {ship.name}: {helm.points} of {ship.points} movement points left.{turn}"

    def offers(self, battle: Battle) -> Sequence[Action]:
        assert battle.helm
        ship = battle.units[battle.focus]
        name, place = ship.name, ship.hex
        steps = offered_steps(battle, ship, battle.helm) if is_moving(battle, ship) else ()
        actions: list[Action] = [*_moves(name, steps)]
        orders: list[ShipOrder] = [_cut_mines(name)] if ship.mines_up else []
        is_over_something = bool(battle.ruin)
        for other in battle.units.values():
            if other is not ship and other.hex == place:
                is_over_something = True
                if other.kind == ship.kind == SHIP:
                    orders += _orders_beside(battle, ship, other)
        if ship.stores and is_over_something:
            orders[:0] = drops_for(battle, ship)
        if orders:
            actions += open_to(battle, ship, orders)
        if battle.unmoved and not has_begun(battle):
            for name in battle.unmoved:
                if (next_up := battle.units.get(name)) and can_move(battle, next_up):
                    actions.append(_next_ship(name))
        return actions

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        end_if_decided(battle, log)
