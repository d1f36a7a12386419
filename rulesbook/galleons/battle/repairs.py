"""Damage that grows or is mended as the turns go by."""

from rulesbook.core.dice import Dice
from rulesbook.core.events import Log
from rulesbook.galleons.battle.crew import DECKHANDS, MANOEUVRE, PETTY, TRIMSMAN, headcount
from rulesbook.galleons.battle.damage import magazine, magazines
from rulesbook.galleons.battle.phase import Listed
from rulesbook.galleons.battle.ships import BATTERY, SHIP, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.trim import hole, lose_trim, recovery_faces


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


def repair(battle: Battle, ship: Ship, dice: Dice, log: Log) -> None:
    """All her rolls at the end of her own phase."""
    if ship.fire and (hands := fire_fighters(ship)):
        faces = Listed(rolls := [dice.roll(f"fighting the fire in {ship.name}") for _ in range(hands)])
        ship.fire = max(0, ship.fire - sum(face >= quench_number(ship) for face in rolls))
        log.add(
            "Fire",
            "{} fights her fire (needs {}; rolls {}): level {}.",
            ship.name,
            quench_number(ship),
            faces,
            ship.fire,
        )
    for part, rule in (("rudder", "Rudder Jammed"), ("lifters", "Lifters Jammed")):
        if jam := getattr(ship, part):
            die = dice.roll(f"freeing the {part} of {ship.name}")
            is_free = die in recovery_faces(jam)
            setattr(ship, part, 0 if is_free else jam)
            log.add(rule, "{} rolls {} for her {}: {}.", ship.name, die, part, "free" if is_free else "still jammed")
    ship.boiler = max(0, ship.boiler - 1)
    if ship.screws and not (ship.jury_rig or ship.blown or ship.boiler) and MANOEUVRE in ship.crew and ship.is_immobile:
        die = dice.roll(f"a jury rig for {ship.name}")
        ship.jury_rig = die == 6
        log.add("Screw/Mast", "{} rolls {} for a jury rig: {}.", ship.name, die, "done" if die == 6 else "not yet")
    if not (ship.is_manned(TRIMSMAN) or ship.lashed or ship.struck or battle.is_landed(ship)):
        die = dice.roll(f"the empty trim station of {ship.name}")
        log.add("Ship's Crew", "Nobody is at the trim station of {}, and she rolls {}.", ship.name, die)
        if die == 6:
            lose_trim(battle, ship, 1, dice, log)
