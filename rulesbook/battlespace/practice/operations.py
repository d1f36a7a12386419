"""Practice questions for BattleSpace's campaign operations, construction and AeroBattle."""

from random import Random

from rulesbook import battlespace as bs
from rulesbook.battlespace import aerobattle as aero
from rulesbook.battlespace import operations as ops
from rulesbook.battlespace.aerobattle.flight import ALTITUDE_NAMES
from rulesbook.battlespace.construction import formulas
from rulesbook.battlespace.operations.stars import sail_charge
from rulesbook.core.dice import rolls
from rulesbook.core.questions import Question


def recharging(rng: Random) -> Question:
    star, boxes = rng.choice("MKG") + str(rng.randrange(10)), rng.randint(1, 3)
    hours = ops.recharge_hours(bs.new_craft("Invader").with_damage("charging system", boxes), star)
    return Question(
        f"A class {star} star charges a sound drive in {sail_charge(star)} hours. How many does it take with "
        f"{boxes} of the charging system's boxes crossed out?",
        hours,
        "Each box adds a tenth of the table's time.",
        f"{sail_charge(star)} hours and {10 * boxes} percent more is {hours:g} [Jump Sail Recharging].",
        tolerance=0.5,
    )


def docking(rng: Random) -> Question:
    ship, radar = bs.new_craft(rng.choice(("Union", "Overlord", "Leopard"))), rng.randint(0, 2)
    minutes, is_fighting = rng.choice((10, 20, 30, 45, 60)), rng.random() < 0.5
    target = ops.docking_target(ship.with_damage("radar", radar), minutes=minutes, combat=is_fighting)
    return Question(
        f"A {ship.design.tons:,}-ton DropShip with Piloting 4 docks in {minutes} minutes, "
        f"{'in' if is_fighting else 'out of'} combat. Radar boxes crossed out: {radar}. What must it roll?",
        target.value,
        "Thirty minutes is the usual time. A DropShip under 5,000 tons is easier to handle.",
        f"{target} [Docking].",
    )


def landing(rng: Random) -> Question:
    gear, thrusters, ground = rng.randint(0, 2), rng.randint(0, 2), rng.choice(ops.GROUNDS[:4])
    ship = bs.new_craft(rng.choice(("Union", "Leopard"))).with_damage("landing gear", gear)
    target = ops.landing_target(ship.with_damage("left thruster", thrusters), ops.Site(ground))
    return Question(
        f"A DropShip ({ship.design.kind}, Piloting 4) is to land. Ground: {ground}. Gear boxes crossed out: {gear}. "
        f"Thruster boxes: {thrusters}. What must it roll?",
        target.value,
        "Gear counts by the box, and thrusters only once. A vertical landing halves the ground's modifier.",
        f"{target} [Planetary Landing].",
    )


def neglect(rng: Random) -> Question:
    percent, before, roll = 5 * rng.randint(12, 19), rng.randint(0, 4), rng.randint(4, 10)
    week = ops.wear(percent, rolls(roll), before)
    return Question(
        f"An area gets {percent} percent of its maintenance. Last week's modifier was +{before}, and you roll {roll}. "
        "How many systems fail?",
        week.failures,
        "Add 1 for each full tenth left undone. Failures begin at 7, and grow every 3 points.",
        f"{week.total}, which gives {week.failures} [Effects of Maintenance].",
    )


def engine(rng: Random) -> Question:
    tons, thrust, is_clan = 1000 * rng.randint(1, 12), rng.randint(2, 7), rng.random() < 0.5
    mass = formulas.engine_tons("spheroid", tons, thrust, is_clan)
    return Question(
        f"How many tons is the engine of a {tons:,}-ton {'Clan' if is_clan else 'Inner Sphere'} DropShip with Safe "
        f"Thrust {thrust}?",
        mass,
        "Each point is 6.5 percent of the ship, or 6.1 for the Clans.",
        f"{tons:,} × {thrust} × {6.1 if is_clan else 6.5} percent = {mass:,} [Determine Propulsion].",
    )


def ripple_bombing(rng: Random) -> Question:
    gunnery, altitude = rng.randint(2, 6), rng.choice(ALTITUDE_NAMES)
    target = aero.ground_to_hit("ripple bombing", aero.sortie("Stuka", altitude=altitude, gunnery=gunnery).fighter)
    return Question(
        f"An Inner Sphere pilot with Gunnery {gunnery} ripple-bombs from {altitude} altitude. What must be rolled?",
        target.value,
        "Start from 8. Each level above very low adds 1, and NOE adds 2.",
        f"{target} [Ripple Bombing].",
    )


QUESTIONS = {
    "recharging a drive": recharging,
    "docking": docking,
    "landing a DropShip": landing,
    "neglected maintenance": neglect,
    "engine mass": engine,
    "ripple bombing": ripple_bombing,
}
