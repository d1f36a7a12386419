"""Small positions for testing the rules through `game.play`."""

from dataclasses import replace

import rulesbook as rb
from rulesbook import galleons as sg
from tests.driver import Table

_MOUNTS = [("Heavy", "forward"), ("Rod Gun", "stern tower"), ("Heavy", "port wing"), ("Heavy", "starboard wing")]
# The usual ship of these tests. She is no stock class, so refitting a class does not change them.
GALLEY = sg.Design(
    "Galley",
    "Martian",
    4,
    "galley",
    power=16,
    mounts=tuple(sg.Mount(*mount) for mount in (*_MOUNTS, ("Light", "port"), ("Light", "starboard"))),
)


def _first_side_wins_the_initiative(table, throw):
    if not table.rolls and "initiative" in throw.why:
        return 6 if f"({table.sides[0]})" in throw.why else 1
    return None


def new(scenario, **options):
    return Table.of(rb.new_game("galleons", scenario, **options), routine=_first_side_wins_the_initiative)


def start(*ships, begin="fire", map="open", wind=0, mission="open", **options):
    return new(sg.position(*ships, begin=begin, map=map, wind=wind, mission=mission), dice="typed", **options)


def cease(game, *rolls, rest=None):
    """Everyone holds what fire is left, and the damage is rolled."""
    while True:
        trial = game.copy().begin(sg.CeaseFire())
        if trial.waiting or trial.state.job.step != "fire" or trial.state.order != game.state.order:
            return game.do(sg.CeaseFire(), *rolls, rest=rest)
        game.play(sg.CeaseFire())


def move(name, *steps):
    return sg.Move(name, steps)


def ours(design=GALLEY, at=(13, 10), **sheet):
    return sg.ship(design, "Us", at, **{"name": "A", **sheet})


def theirs(design=GALLEY, at=(13, 8), **sheet):
    return sg.ship(design, "Them", at, **{"name": "B", **sheet})


def armed(base, *mounts, **changes):
    """A class or design with other weapons."""
    base = sg.stock(base) if isinstance(base, str) else base
    return replace(base, name="Trial", mounts=tuple(sg.Mount(*mount) for mount in mounts), **changes)


def without(ship, *stations):
    ship.crew = {station: men for station, men in ship.crew.items() if station not in stations}
    return ship
