"""When the computer takes a special action. Each piece of advice is None if none is worth taking."""

from collections.abc import Sequence

from rulesbook.battlespace.battle.boarding import Board, CounterBoard, garrison
from rulesbook.battlespace.battle.escape import AbandonShip
from rulesbook.battlespace.battle.falling import FALLS, LetFall
from rulesbook.battlespace.battle.ground import LaunchAlamo
from rulesbook.battlespace.battle.maneuvers import moving
from rulesbook.battlespace.battle.move_orders import END_MOVE
from rulesbook.battlespace.battle.planet import GROUND, HOVER_THRUST, INTERFACE
from rulesbook.battlespace.battle.rare_moves import Hover, PowerUp
from rulesbook.battlespace.battle.sight import is_above
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.battle.troops import Drop
from rulesbook.battlespace.battle.victory import must_set_down
from rulesbook.battlespace.craft.craft import DRIVE
from rulesbook.battlespace.operations.docking import USUAL_MINUTES
from rulesbook.battlespace.operations.ground_orders import Brake, approaches
from rulesbook.battlespace.operations.orders import Dock, Launch, Recover, StartJump, Undock
from rulesbook.battlespace.opponents.battle.meetings import has_riders_to_come, must_escape, ship_to_dock_with
from rulesbook.battlespace.opponents.battle.stakes import is_bound_for_the_planet
from rulesbook.core import Action, Advice, Hex, allowed


def has_business(battle: Battle, unit: Unit) -> bool:
    """Whether it may want to drop troops or to dock, once it has flown."""
    return is_bound_for_the_planet(battle, unit) or ship_to_dock_with(battle, unit) is not None


def in_movement(battle: Battle, offered: Sequence[Action]) -> Advice | None:
    unit, move = moving(battle)
    must_hold = unit.task and unit.task.kind not in ("jump", "launch")
    if must_hold and battle.holds(unit.hex.step(unit.heading, 3 * unit.velocity)):
        return Advice(END_MOVE, f"{unit} must hold its course until its special action is done.")
    if has_riders_to_come(battle, unit):
        return Advice(END_MOVE, f"{unit} must hold steady until all who are to escape have joined it.")
    ship = ship_to_dock_with(battle, unit)
    if ship and unit.is_matched_with(ship) and (advice := _joining(battle, ship, offered)):
        return advice
    if battle.gravity and unit.hex.q == GROUND and (advice := _landing(battle, unit, move.budget)):
        return advice
    for order in () if move.legs else offered:
        if isinstance(order, Launch) and _should_launch(battle, unit, battle.units[order.unit]):
            return Advice(order, "Small craft do no good in their bays.")
        if isinstance(order, Undock) and unit.craft.working_bays and not _should_stay_docked(battle, unit):
            return Advice(order, "A docked DropShip can neither maneuver nor bring all its guns to bear.")
        if isinstance(order, StartJump) and _carries_the_goal(battle, unit):
            return Advice(order, "Getting away is what it came for.")
        if isinstance(order, StartJump) and unit.craft.design.kind == "jumpship":
            return Advice(order, "A JumpShip is too frail and too precious to stay in a fight.")
    if unit.hex.q <= INTERFACE and (drops := [order for order in offered if isinstance(order, Drop)]):
        return Advice(drops[0], "Re-entry is behind the ship, so the troops need no roll for their cocoons.")
    for order in offered:
        if isinstance(order, Hover):
            return Advice(order, "At rest in atmosphere it would fall.")
        if isinstance(order, PowerUp) and order.system == DRIVE:
            return Advice(order, "Without its drive the ship would drift out of the fight.")
    return None


def _landing(battle: Battle, unit: Unit, thrust: int) -> Advice | None:
    is_wanted, ways = must_set_down(battle, unit), allowed(battle, approaches(battle, unit))
    if not ways or not (is_wanted or thrust < HOVER_THRUST):
        return None
    reason = "Reaching the ground is what it came for." if is_wanted else "It has not the thrust to stay up."
    if isinstance(ways[0], Brake):
        reason += " The strip is short, so braking is the safer way in."
    return Advice(ways[0], reason)


def _joining(battle: Battle, ship: Unit, offered: Sequence[Action]) -> Advice | None:
    why = "Its marines can cross once it is docked." if ship.side != battle.side else f"{ship} can jump out with it."
    if Recover(ship.name) in offered:
        return Advice(Recover(ship.name), why)
    # The longer that it allows, the safer; but there must be time for the jump or the fight.
    docks = [order for order in offered if isinstance(order, Dock) and order.target == ship.name]
    unhurried = min(USUAL_MINUTES, (battle.turn_limit - battle.turn) // 2)
    return Advice(min(docks, key=lambda order: abs(order.minutes - unhurried)), why) if docks else None


def _should_launch(battle: Battle, carrier: Unit, small: Unit) -> bool:
    """A carrier that is busy launching cannot land."""
    is_on_approach = must_set_down(battle, carrier) and carrier.hex.q <= INTERFACE
    return not (is_on_approach or must_escape(battle, small))


def _carries_the_goal(battle: Battle, ship: Unit) -> bool:
    return any(must_escape(battle, x) for x in battle.units.values() if ship.name in (x.name, x.host))


def _should_stay_docked(battle: Battle, unit: Unit) -> bool:
    host = battle.units[unit.host or unit.name]
    if host.side != unit.side:
        return bool(unit.boarders)
    return host.jump_ready and (host.craft.design.kind == "jumpship" or _carries_the_goal(battle, host))


def in_combat(battle: Battle, offered: Sequence[Action]) -> Advice | None:
    unit = battle.active
    for order in offered if unit.boarders or unit.alamos else ():
        if isinstance(order, Board) and unit.boarders >= garrison(battle, battle.units[order.target]):
            return Advice(order, "The boarders are at least as strong as the crew.")
        if isinstance(order, LaunchAlamo) and battle.units[order.target].craft.design.kind != "fighter":
            return Advice(order, "One hit from an Alamo destroys anything.")
    return None


def _batteries_on(battle: Battle, side: str, place: Hex) -> int:
    """How many enemy ground bases have a hex in the wedge above them."""
    bases = [unit for unit in battle.enemies(side) if unit.craft.design.kind == "ground base"]
    return sum(is_above(base.hex, place) for base in bases)


def _falls_clear(battle: Battle, order: LetFall) -> bool:
    unit = battle.units[order.unit]
    new, old = (_batteries_on(battle, unit.side, unit.hex.step(way)) for way in (FALLS[order.side], unit.falls))
    return new < old


def _outnumbers(battle: Battle, raider: str) -> bool:
    """Whether the ship that threw back its boarders has three to their one, and no others aboard."""
    ship = next(boarding.target for boarding in battle.boardings if boarding.attacker == raider)
    is_clear = all(boarding.state == "repulsed" for boarding in battle.boardings if boarding.target == ship)
    return is_clear and garrison(battle, battle.units[ship]) > 3 * garrison(battle, battle.units[raider])


def in_end_phase(battle: Battle, offered: Sequence[Action]) -> Advice | None:
    for order in offered:
        if isinstance(order, AbandonShip) and battle.units[order.unit].craft.is_dead_in_space:
            return Advice(order, "The ship has no power and will never fight again.")
        if isinstance(order, CounterBoard) and _outnumbers(battle, order.target):
            return Advice(order, "The boarders are beaten, and too few are left to hold their own craft.")
        if isinstance(order, LetFall) and _falls_clear(battle, order):
            return Advice(order, "That takes it out from under the guns of a ground base.")
    return None
