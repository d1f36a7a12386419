"""Practice for Sky Galleons of Mars."""

from random import Random

from rulesbook import galleons as sg
from rulesbook.core.questions import Question
from rulesbook.galleons.weapons import figure

_GUNS = ("Heavy", "Rod Gun", "Rogue", "3-pdr HRC", "6-pdr HRC")


def _to_hit(rng: Random) -> Question:
    gun = rng.choice(_GUNS)
    distance, rise = rng.choice([(d, r) for d in range(1, 7) for r in range(-2, 3) if sg.can_fire(gun, d, r)])
    sights = sg.aim(gun, distance, rise)
    height = f"{abs(rise)} {'higher' if rise > 0 else 'lower'}" if rise else "at the same level"
    return Question(
        f"A {gun} (range {figure(gun, 'Close')}/{figure(gun, 'Long')}) fires at a ship that is {distance} away and "
        f"{height}. What is the lowest face that hits?",
        sights.lowest,
        "Levels above you add to the range, and any difference is −1.",
        f"The shot is at {sights} [Fire Combat].",
    )


def _armour(rng: Random) -> Question:
    gun, armour = rng.choice(_GUNS), rng.randint(0, 5)
    pen, dv = figure(gun, "Pen"), figure(gun, "DV")
    left = sg.after_armour(dv, pen, armour)
    verdict = "no more than the Pen: full" if left == dv else "more than the Pen: half" if left else "over twice it: no"
    return Question(
        f"A {gun} (Pen {pen}, DV {dv}) hits a hull with armour {armour}. What is its damage value there?",
        float(left),
        "Compare the armour with the Pen, and with twice the Pen.",
        f"The armour is {verdict} damage [Armor and Penetration].",
    )


def _trim(rng: Random) -> Question:
    size, dv = rng.randint(1, 12), rng.randint(1, 7)
    bonus = sg.hull_bonus(size)
    return Question(
        f"A ship of hull size {size} loses trim to a damage value of {dv}. What is the lowest roll that recovers?",
        sg.recovery_faces(dv, bonus)[0],
        "She adds 1 for each full 5 of hull size.",
        f"She must beat {min(dv, 5)}, and adds {bonus} to the die [Loss of Trim].",
    )


def _ram(rng: Random) -> Question:
    speed, (crew, skill) = rng.randint(1, 6), rng.choice([("Trained", 0), ("Crack", 1)])
    number = sg.ram_number(sg.evasion_cost(speed), skill)
    return Question(
        f"A {crew} crew rams a Trained ship of speed {speed}, which evades. What is the highest roll that hits?",
        number.value,
        "She spends half her speed, rounded up.",
        f"The number is {number} [Ramming and Grappling].",
    )


def _kite(rng: Random) -> Question:
    die, is_running = rng.randint(1, 6), rng.random() < 0.5
    return Question(
        f"A kite is {'running' if is_running else 'beating'} and rolls a {die}. How many movement points has she?",
        sg.kite_allowance(die, is_running),
        "Running is with the wind, and beating is against it.",
        f"{'Running adds 1 to' if is_running else 'Beating is half, rounded up, of'} the {die} [Kites].",
    )


def _tow(rng: Random) -> Question:
    speed, size, towed = rng.randint(4, 7), rng.randint(3, 7), rng.randint(1, 8)
    return Question(
        f"A ship of speed {speed} and hull size {size} tows a hull of size {towed}. What is her speed?",
        sg.towing_speed(speed, size, towed),
        "Halve first, and then allow for the weight.",
        f"Halve {speed}, rounding up. {towed} ÷ {size}, rounded down, takes off {sg.tow_drag(size, towed)} [Towing].",
    )


def _design(rng: Random) -> Question:
    size = rng.randint(2, 6)
    cranks = rng.randint(2 * size, 7 * size)
    return Question(
        f"A galley of hull size {size} has {cranks} turncranks. What is her speed?",
        sg.rated_speed("galley", cranks, size),
        "Only half of anything over 4 counts.",
        f"{cranks} ÷ {size} is {cranks / size:.2f}. Halve any part over 4, and round down [Rating: Speed].",
    )


QUESTIONS = {
    "to hit": _to_hit,
    "armour": _armour,
    "trim": _trim,
    "ramming": _ram,
    "kites": _kite,
    "towing": _tow,
    "ship design": _design,
}
