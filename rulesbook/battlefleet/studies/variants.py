"""Other guesses at BattleFleet Mars's lost figures, each as faithful to the surviving text as ours."""

from collections.abc import Callable
from itertools import pairwise
from random import Random

from rulesbook.battlefleet.studies.laser_variants import laser
from rulesbook.core import load_table
from rulesbook.core.figures import Figures

Grid = dict[tuple[str, ...], str]

_DICE = "123456"
_LOSSES = (5, 10, 20, 30, 40, 50)  # the headings of the Percentage Loss Table [9.29]
_STEPS = 1500


def _shipped(name: str) -> Grid:
    return {keys: cell.value for keys, cell in load_table("battlefleet", name).shipped.items()}


def _lost(name: str) -> list[tuple[str, ...]]:
    return [keys for keys, cell in load_table("battlefleet", name).shipped.items() if cell.source == "house"]


def _wander(name: str, values: list[str], fits: Callable[[Grid], bool], rng: Random) -> Grid:
    """From our table, rewrite one lost cell after another at random, keeping each change that still `fits`."""
    grid, lost = _shipped(name), _lost(name)
    for _ in range(_STEPS):
        trial = grid | {rng.choice(lost): rng.choice(values)}
        if fits(trial):
            grid = trial
    return grid


def _abstract_combat(rng: Random) -> Grid:
    """As in the printed cells, a higher die or column never hurts the attacker, and a pip moves a loss one step."""
    columns = load_table("battlefleet", "abstract-combat").columns
    ranks = {f"{a}/{d}": (-i, j) for i, a in enumerate(_LOSSES) for j, d in enumerate(_LOSSES)}
    steps = [((die, a), (die, b), len(_LOSSES)) for die in _DICE for a, b in pairwise(columns)]
    steps += [((a, column), (b, column), 1) for column in columns for a, b in pairwise(_DICE)]

    def fits(grid: Grid) -> bool:
        attacker, defender = map(int, grid["6", "101-125%"].split("/"))
        return attacker < defender and all(  # the notes call that column playable
            0 <= after - before <= most
            for a, b, most in steps
            for before, after in zip(ranks[grid[a]], ranks[grid[b]], strict=True)
        )

    return _wander("abstract-combat", list(ranks), fits, rng)


def _percentage_loss(rng: Random) -> Grid:
    """The printed cells' formula, with bands of 5, 10 or 20 past the last printed one."""
    width = rng.choice((5, 10, 20))
    grid: Grid = {}
    for band, percent in _lost("percentage-loss"):
        middle = (int(band.partition("-")[0]) - 1) // width * width + (width + 1) / 2
        grid[band, percent] = str(max(1, int(middle * int(percent.rstrip("%")) / 100 + 0.5)))
    return grid


def _revolt(rng: Random) -> Grid:
    """A higher die never frees more ships. Mars and Jupiter always rise, Earth never, and some asteroid may not."""
    grid, worlds = _shipped("revolt"), load_table("battlefleet", "revolt").columns
    asteroids = [world for world in worlds if world not in ("Earth", "Mars", "Jupiter")]
    loyal_from = {world: rng.choice("4567") for world in asteroids} | {rng.choice(asteroids): rng.choice("456")}
    for world in worlds:
        for above, die in pairwise("3456"):
            side, ships = grid[above, world].split("/")
            side = "L" if die >= loyal_from.get(world, "7") else side
            grid[die, world] = f"{side}/{max(0, int(ships) - rng.choice((0, 1)))}"
    return grid


def _morale(name: str, dice: str, rng: Random) -> Grid:
    """Each lost box is the one above, with defeat gaining no face, one or two. `dice` run from best to worst."""
    grid = _shipped(name)
    for above, box in pairwise("3210"):
        shift = rng.randrange(3)
        for place, die in enumerate(dice):
            grid[box, die] = grid[above, dice[min(place + shift, 5)]]
    return grid


def _initial_deployment(rng: Random) -> Grid:
    """One more ship at Jupiter and ten in transit, four of the eleven being transports [6.1, 12.0]."""
    at_jupiter = rng.randrange(2)
    catapults = rng.randint(0, 6 + at_jupiter)
    counts = {
        ("Jupiter", "Transport"): at_jupiter,
        ("Jupiter", "Miner"): 1 - at_jupiter,
        ("in transit", "Transport"): 4 - at_jupiter,
        ("in transit", "Catapult"): catapults,
        ("in transit", "Miner"): 6 + at_jupiter - catapults,
    }
    return {keys: str(count) for keys, count in counts.items()}


def _production(rng: Random) -> Grid:
    return dict(zip(_lost("production"), rng.sample("34", 2), strict=True))


def _ships(rng: Random) -> Grid:
    """Burns stop at 4, Repair is 2, 1 or 1/2, and every ship can carry and launch a fighter [20.37, 22.11, 24.0]."""
    choices = {"Burn": list("234"), "Launch": list("123"), "Repair": ["2", "1", "1/2"], "Cargo": list("23456")}
    return {keys: rng.choice(choices[keys[1]]) for keys in _lost("ships")}


def varied_figures(seed: int, fit_fire_groups: bool = True) -> Figures:
    """Every `house` figure guessed afresh, for `using`, `new_game` or `simulate`. No other figure changes.

    Without `fit_fire_groups`, the Laser table ignores the advice on strengths 5 and 7, so that it can be tested.
    """
    rng = Random(f"house figures {seed}")
    grids = {
        "abstract-combat": _abstract_combat(rng),
        "percentage-loss": _percentage_loss(rng),
        "revolt": _revolt(rng),
        "mars-morale": _morale("mars-morale", _DICE, rng),
        "earth-morale": _morale("earth-morale", _DICE[::-1], rng),
        "initial-deployment": _initial_deployment(rng),
        "production": _production(rng),
        "ships": _ships(rng),
        "laser": laser(rng, fit_fire_groups),
    }
    return Figures(
        load_table("battlefleet", name).shipped[keys]._replace(value=grid[keys], note=f"Guess number {seed}.")
        for name, grid in grids.items()
        for keys in _lost(name)
    )
