"""Who goes when [Initiative Phase] [Movement Phase]."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from rulesbook.battlespace.battle.state import Battle
from rulesbook.core import Action, Bar, Dice, Log, Order, Step
from rulesbook.core.reckoning import Reckoning, term

# Units move in this order of size. Those that cannot spend thrust follow them all.
SIZES = {"jumpship": 0, "warship": 1, "spheroid": 2, "aerodyne": 2, "fighter": 3, "shuttle": 3, "escape pod": 4}
DRIFTING = 5


def initiative_order(sides: Sequence[str], dice: Dice) -> tuple[str, ...]:
    """The sides from the lowest roll up. Those that tie roll again for their places."""
    if len(sides) < 2:
        return tuple(sides)
    totals = [dice.roll(f"the Initiative of {side}", 2) for side in sides]
    order: tuple[str, ...] = ()
    for total in sorted(set(totals)):
        if totals.count(total) == 1:
            order += (sides[totals.index(total)],)
        else:
            order += initiative_order([side for side, own in zip(sides, totals, strict=True) if own == total], dice)
    return order


def shares(units: Mapping[str, int]) -> list[tuple[str, Reckoning[int]]]:
    """Each side spreads its units over as many rounds as the smallest side has units."""
    left = {side: count for side, count in units.items() if count > 0}
    turns = []
    for rounds in range(min(left.values(), default=0), 0, -1):
        for side, count in left.items():
            share = (term(count, "to go") / term(rounds, "rounds left" if rounds > 1 else "round left")).up()
            turns.append((side, share))
            left[side] -= share.value
    return turns


def nominations(units: Mapping[str, int]) -> list[tuple[str, int]]:
    """Who moves or declares how many units, and when. Give each side's number, lowest Initiative first."""
    return [(side, share.value) for side, share in shares(units)]


class Sided(Protocol):
    """A unit of a fleet battle, or an AeroBattle's fighter."""

    @property
    def name(self) -> str: ...
    @property
    def side(self) -> str: ...


def in_turn(order: Sequence[str], units: Iterable[Sided]) -> list[str]:
    """The units' names, as their sides take turns."""
    listed = list(units)
    if len(listed) < 2:
        return [listed[0].name] if listed else []
    return [listed[place].name for place in _turns(tuple(order), tuple([unit.side for unit in listed]))]


@lru_cache(maxsize=1024)
def _turns(order: tuple[str, ...], sides: tuple[str, ...]) -> list[int]:
    """The places in `sides`, in the order of their turns."""
    places = {side: [place for place, owner in enumerate(sides) if owner == side] for side in order}
    turns = nominations({side: len(own) for side, own in places.items()})
    return [places[side].pop(0) for side, count in turns for _ in range(count)]


@lru_cache(maxsize=1024)
def by_size(order: tuple[str, ...], ranks: tuple[tuple[int, str], ...]) -> list[int]:
    """The places in `ranks`, which has each unit's size and side: the largest first, and the sides in turn."""
    found = []
    for size in sorted({size for size, _ in ranks}):
        places = [place for place, rank in enumerate(ranks) if rank[0] == size]
        found += [places[turn] for turn in _turns(order, tuple(ranks[place][1] for place in places))]
    return found


class RollInitiative(Order[Battle]):
    """Begin the battle. On later turns the roll is made for you."""

    def carry_out(self, battle: Battle, dice: Dice, log: Log) -> None:
        battle.finish()

    def __str__(self) -> str:
        return "Roll for Initiative"


def bar_to_switch(name: str, may_go: Sequence[str], rule: str) -> Bar | None:
    if name in may_go:
        return None
    return Bar(rule, "{!r} cannot go now. Those that can: {}.", name, ", ".join(may_go) or "no others")


def bring_forward(battle: Battle, name: str) -> None:
    """Let another of a side's units take the present unit's place in the queue."""
    queue = list(battle.queue)
    queue[queue.index(name)], queue[0] = queue[0], name
    battle.queue, battle.move = tuple(queue), None


class InitiativePhase(Step[Battle]):
    name = "initiative"
    title = rule = "Initiative Phase"
    summary = "Each side rolls 2D6. The highest moves last and declares last."
    orders = (RollInitiative,)

    def prompt(self, battle: Battle) -> str:
        return "Roll for Initiative. The winner moves last, and declares its attacks last."

    def offers(self, battle: Battle) -> Sequence[Action]:
        return [RollInitiative()]

    def end(self, battle: Battle, dice: Dice, log: Log) -> None:
        log.add("Sequence of Play", "Turn {}", battle.turn, kind="heading")
        before = len(dice.rolls)
        battle.order = initiative_order(battle.sides, dice)
        rolls = _rolls(battle.sides, tuple(dice.rolls[before:]))
        log.add("Initiative Phase", "{}: {} has the Initiative.", rolls, battle.order[-1])


class _Rolls(NamedTuple):
    sides: tuple[str, ...]
    totals: tuple[int, ...]

    def __str__(self) -> str:
        worded = ", ".join(f"{side} rolls {total}" for side, total in zip(self.sides, self.totals, strict=False))
        return f"{worded}, and the tie is rolled again" if len(self.totals) > len(self.sides) else worded


_rolls = lru_cache(maxsize=256)(_Rolls)
