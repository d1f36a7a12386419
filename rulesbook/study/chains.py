"""Exact odds of a process that repeats until something happens, such as a whole battle."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import partial
from math import gcd, lcm
from typing import TypeVar

from rulesbook.core.chance import throws
from rulesbook.core.dice import Dice
from rulesbook.core.errors import BadInput
from rulesbook.core.figures import IN_FORCE, UNPRINTED
from rulesbook.study.exact import Odds

S = TypeVar("S", bound=Hashable)

MAX_STATES = 100_000


class _Exits:
    """The chance of each next state, as its `ways` divided by `out_of`. Fractions would be slower."""

    __slots__ = ("out_of", "ways")

    def __init__(self) -> None:
        self.ways: dict[int, int] = {}
        self.out_of = 1

    def add(self, there: int, ways: int, out_of: int) -> None:
        if out_of != self.out_of:
            common = lcm(out_of, self.out_of)
            ways *= common // out_of
            if self.ways:
                self.ways = {state: count * (common // self.out_of) for state, count in self.ways.items()}
            self.out_of = common
        self.ways[there] = self.ways.get(there, 0) + ways

    def reduce(self) -> None:
        factor = gcd(self.out_of, *self.ways.values())
        self.ways = {state: count // factor for state, count in self.ways.items()}
        self.out_of //= factor


# States are numbered as they are met, from 0 for the start. Those that end the process have no entry.
_Chain = dict[int, _Exits]


def repeat(step: Callable[[S, Dice], S], start: S, until: Callable[[S], object]) -> Odds[S]:
    """The exact odds of each way to end, if `step(state, dice)` is repeated from `start` `until(state)` holds.

    A step may leave the state as it was, or go back to an earlier one. Nothing is cut off after so many rounds.
    """
    if not (callable(step) and callable(until)):
        raise BadInput("step must be a function of a state and the dice, and until a function of a state.")
    if not isinstance(start, Hashable):
        raise BadInput(f"A state must be a number, word or tuple, not a {type(start).__name__}.")
    states, chain, printed = _explore(step, start, until)
    ends = {states[end]: chance for end, chance in _settle(chain).items()}
    return Odds(ends, Fraction(1 - sum(_settle(printed).values())), bool(IN_FORCE.get().variants))


def _explore(step: Callable[[S, Dice], S], start: S, until: Callable[[S], object]) -> tuple[list[S], _Chain, _Chain]:
    """Every state in reach, the steps between them, and those of the steps that read no unprinted figure."""
    states, numbers = [start], {start: 0}
    chain: _Chain = {}
    printed: _Chain = {}
    for here, state in enumerate(states):  # the list grows as it is walked
        if until(state):
            continue
        exits, printed_exits = chain[here], printed[here] = _Exits(), _Exits()
        for result, ways, out_of, cells in throws(partial(step, state)):
            there = numbers.setdefault(result, len(states))
            if there == len(states):
                if there == MAX_STATES:
                    raise BadInput(f"This process can reach more than {MAX_STATES:,} states. Simulate it instead.")
                states.append(result)
            exits.add(there, ways, out_of)
            for cell in cells:
                if cell.source in UNPRINTED:
                    break
            else:
                printed_exits.add(there, ways, out_of)
    return states, chain, printed


def _in_order(chain: _Chain) -> list[int]:
    """The reachable states that are not ends. Each comes before those that it leads to, except in a loop."""
    finished, seen = [], {0}
    path = [(0, iter(chain[0].ways))] if 0 in chain else []
    while path:
        for there in path[-1][1]:
            if there not in seen and there in chain:
                seen.add(there)
                path.append((there, iter(chain[there].ways)))
                break
        else:
            finished.append(path.pop()[0])
    return finished[::-1]


def _sum(chances: list[tuple[int, int]]) -> tuple[int, int]:
    common = lcm(*[out_of for _, out_of in chances])
    ways = sum([ways * (common // out_of) for ways, out_of in chances])
    factor = gcd(ways, common)
    return ways // factor, common // factor


def _settle(chain: _Chain) -> dict[int, Fraction]:
    """The chance of reaching each end. This uses `chain` up.

    Each state in turn passes its chance on and drops out, and any step back to it is rerouted to where it led.
    That is Gaussian elimination, but a process with no loops costs one pass.
    """
    order = _in_order(chain)
    place = {state: index for index, state in enumerate(order)}
    steps_back: defaultdict[int, set[int]] = defaultdict(set)

    def note_steps_back(here: int) -> None:
        for there in chain[here].ways:
            if there in place and place[there] < place[here]:
                steps_back[there].add(here)

    for here in order:
        note_steps_back(here)
    arriving = defaultdict(list, {0: [(1, 1)]})
    for here in order:
        exits = chain.pop(here)
        exits.out_of -= exits.ways.pop(here, 0)  # a round with no effect is simply rolled again
        if not exits.out_of:
            raise BadInput("This process can go on for ever: it reaches a state with no way to an end.")
        ways, out_of = _sum(arriving.pop(here))
        out_of *= exits.out_of
        for there, count in exits.ways.items():
            arriving[there].append((ways * count, out_of))
        for later in steps_back.pop(here, ()):
            detour = chain[later]
            back, out_of = detour.ways.pop(here), detour.out_of * exits.out_of
            for there, count in exits.ways.items():
                detour.add(there, back * count, out_of)
            detour.reduce()
            note_steps_back(later)
    return {end: Fraction(*_sum(chances)) for end, chances in arriving.items()}
