"""Damage that grows or is mended as the turns go by."""

from rulesbook.core import Dice, Log
from rulesbook.galleons.battle.crew import DECKHANDS, MANOEUVRE, PETTY, TRIMSMAN, headcount
from rulesbook.galleons.battle.damage import magazine, magazines
from rulesbook.galleons.battle.orders import Listed
from rulesbook.galleons.battle.ships import BATTERY, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.trim import hole, lose_trim, recovery
from rulesbook.galleons.rolls import at_least


def fire_growth(ship: Ship) -> int:
    """Levels a turn: one, two on a kite, and one fewer on the ground [Fire, Ground Batteries]."""
    return -1 if ship.kind == BATTERY else 2 if ship.design.propulsion == "kite" else 1


def spread_fire(ship: Ship, log: Log) -> None:
    ship.fire += fire_growth(ship)
    log.add("Ground Batteries" if ship.kind == BATTERY else "Fire", "The fire in {} is now {}.", ship.name, ship.fire)


def burn(battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
    """At the start of her own phase, a fire greater than her hull size reaches a magazine [Fire]."""
    if ship.fire > ship.size and ship.kind == SHIP:
        log.add("Fire", "The fire in {} is greater than her hull size of {}.", ship.name, ship.size)
        if magazines(ship):
            magazine(battle, ship, ship.fire, dice, log)
        else:
            hole(battle, ship, dice.roll("the hull burnt away"), dice, log)


def fire_fighters(ship: Ship) -> int:
    return 0 if ship.stunned else headcount(ship.crew, (DECKHANDS, PETTY))


def quench_number(ship: Ship) -> int:
    """The lowest roll that takes a level off a fire."""
    return 5 if ship.design.material == "steel" else 6


def needs_repair(ship: Ship) -> bool:
    """Whether `repair` may have any roll to make."""
    return bool(ship.fire or ship.rudder or ship.lifters or ship.screws) or not ship.is_manned(TRIMSMAN)


def repair(battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
    """All her rolls at the end of her own phase."""
    if ship.fire and (hands := fire_fighters(ship)):
        needs = quench_number(ship)
        tries = [at_least(needs).roll(dice, f"fighting the fire in {ship.name}") for _ in range(hands)]
        ship.fire = max(0, ship.fire - sum(attempt.passed for attempt in tries))
        faces = Listed(attempt.roll for attempt in tries)
        log.add("Fire", "{} fights her fire (needs {}; rolls {}): level {}.", ship.name, needs, faces, ship.fire)
    for part, rule in (("rudder", "Rudder Jammed"), ("lifters", "Lifters Jammed")):
        if jam := getattr(ship, part):
            freeing = recovery(jam).roll(dice, f"freeing the {part} of {ship.name}")
            setattr(ship, part, 0 if freeing.passed else jam)
            told = "free" if freeing.passed else "still jammed"
            log.add(rule, "{} rolls {} for her {}: {}.", ship.name, freeing.roll, part, told)
    if ship.screws and not (ship.jury_rig or ship.blown or ship.boiler) and MANOEUVRE in ship.crew and ship.is_immobile:
        rig = at_least(6).roll(dice, f"a jury rig for {ship.name}")
        ship.jury_rig = rig.passed
        log.add(
            "Screw/Mast", "{} rolls {} for a jury rig: {}.", ship.name, rig.roll, "done" if rig.passed else "not yet"
        )
    is_left_to_prisoners = ship.struck and ship.prisoners
    if not (ship.is_manned(TRIMSMAN) or ship.lashed or is_left_to_prisoners or battle.is_landed(ship)):
        lurch = at_least(6).roll(dice, f"the empty trim station of {ship.name}")
        log.add("Ship's Crew", "Nobody is at the trim station of {}, and she rolls {}.", ship.name, lurch.roll)
        if lurch.passed:
            lose_trim(battle, ship, 1, dice, log)
