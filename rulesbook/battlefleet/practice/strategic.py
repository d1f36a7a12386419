"""Practice questions on BattleFleet Mars's strategic game."""

from math import dist
from random import Random

from rulesbook import battlefleet as bf
from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.strategic.combat import RESULTS
from rulesbook.battlefleet.strategic.morale import INDEX
from rulesbook.battlefleet.strategic.units import Group, numbers
from rulesbook.core import counted
from rulesbook.core.dice import rolls
from rulesbook.core.questions import Question


def _trip_time(rng: Random) -> Question:
    (origin, destination), turn = rng.sample(bf.WORLDS[2:], 2), rng.randint(2, 24)
    start, trip = bf.planetary_position(origin, turn), bf.trip(origin, destination, turn)
    now, first, second = (dist(start, bf.planetary_position(destination, turn + lead)) for lead in range(3))
    return Question(
        f"You are leaving {origin}. {destination} is {now:.1f} million km away. In one turn it will be {first:.1f} "
        f"from where you are now, and in two turns {second:.1f}. How many turns does the trip take?",
        trip.turns,
        f"The marks are at {bf.month_mark(1)} and {bf.month_mark(2)}. Today's distance does not matter [8.24].",
        f"Try {first:.1f} against the one-month mark, then {second:.1f} against the two-month mark. "
        f"If both are too far, it takes 3 [8.22]. So: {trip}.",
    )


def _combat_column(rng: Random) -> Question:
    armed, bases, world = rng.random() < 0.5, rng.randint(1, 3), rng.choice(["Earth", "Mars", "Ceres"])
    attackers = bf.fleet(catapults=rng.randint(1, 6), miners=rng.randint(0, 5), armed=armed)
    defenders = bf.fleet(catapults=rng.randint(0, 2), miners=rng.randint(1, 4), bases=bases)
    attack, defence = bf.total_strength(attackers).value, bf.total_strength(defenders, world).value
    return Question(
        f"At {world}, {Group(numbers(attackers))}{', with ordnance aboard,' if armed else ''} must attack "
        f"{Group(numbers(defenders))}. Nothing is damaged. Which column is used?",
        bf.combat_column(attack, defence),
        "Catapult 4, miner 2, Base 6, and 1 a ship for ordnance. Earth and Mars limit their Bases [9.43, 9.44].",
        f"Bases that count: {len(bf.counted_bases(defenders, world))} of {bases}. "
        f"{attack} against {defence} is {100 * attack // defence}% [9.24].",
        choices=RESULTS.columns,
    )


def _losses(rng: Random) -> Question:
    total, percent = rng.randint(1, 15), rng.choice([10, 20, 30, 40, 50])
    low = total - (total - 1) % 5
    return Question(
        f"Your total strength is {total}, and the result costs you {percent}%. How many Strength Points do you lose?",
        bf.percentage_loss(total, percent),
        "The Percentage Loss Table goes by the middle of a band of five [9.29].",
        f"The band is {low} to {low + 4}. Take {percent}% of {low + 2}, round a half up, and never lose less than 1.",
    )


def _battle_morale(rng: Random) -> Question:
    winner, side, ships = rng.choice(SIDES), rng.choice(SIDES), rng.randint(3, 28)
    level, is_capture = rng.randint(35, 80), rng.random() < 0.5
    swings = [bf.battle_swing(winner, ships)]
    if is_capture:
        swings.append(bf.capture_swing(winner))
    return Question(
        f"{INDEX[side]}'s morale is {level}. A battle of {ships} ships at an asteroid ends in victory for {winner}, as "
        f"the {'attacker' if is_capture else 'defender'}. Few ships are lost. What is {INDEX[side]}'s morale now?",
        bf.morale_after(level, bf.net(swings)[SIDES.index(side)]),
        "A battle counts double from 10 ships and triple from 21. An attacker who wins also captures [10.6].",
        " ".join(f"For the {what}: {swing}." for what, swing in zip(("battle", "asteroid"), swings, strict=False)),
    )


def _bent_roll(rng: Random) -> Question:
    ares, martians, die = rng.randint(0, 4), rng.randint(0, 4), rng.randint(1, 6)
    rolled = bf.sabotage_roll(rolls(die), ares, martians)
    return Question(
        f"On a sabotage roll Ares spends {counted(ares, 'point')} and the Martians {martians}. The die shows {die}. "
        "What happens?",
        rolled.result,
        "Ares adds and the Martians subtract. 1 is major, 2 minor, 5 exposed and 6 kills bystanders [14.2].",
        f"It is {rolled} [11.34, 11.35].",
        choices=list(dict.fromkeys(bf.sabotage_roll(rolls(face)).result for face in range(1, 7))),
    )


def _income(rng: Random) -> Question:
    worlds, catchers = rng.sample(bf.ASTEROIDS, rng.randint(2, 3)), rng.randint(1, 3)
    crews = {w: bf.fleet(bf.ARES, w, catapults=rng.choice([0, 1, 1, 2]), miners=rng.randint(1, 4)) for w in worlds}
    units = [*bf.fleet(bf.ARES, "Earth", catapults=catchers), *(unit for crew in crews.values() for unit in crew)]
    working = bf.on_line(units, bf.ARES, worlds)
    told = "; ".join(f"{world}, with {Group(numbers(crew))}" for world, crew in crews.items())
    return Question(
        f"Ares has {counted(catchers, 'catapult')} at Earth, and holds {told}. How many Logistics Points does it earn?",
        bf.income(bf.ARES, len(working)),
        "An asteroid needs two miners and a catapult, and a catapult of its own at home [15.11].",
        f"On line: {', '.join(working) or 'none'}. Each gives 3 [15.1].",
    )


QUESTIONS = {
    "trip time": _trip_time,
    "combat column": _combat_column,
    "percentage loss": _losses,
    "morale after a battle": _battle_morale,
    "political points": _bent_roll,
    "income": _income,
}
