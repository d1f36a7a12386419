"""The Tactical Abstract Combat System [9], as plain functions. Play and the odds both call them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rulesbook.battlefleet.strategic.units import Unit
from rulesbook.core import Cell, Dice, counted, load_table
from rulesbook.core.errors import BadInput, whole_number
from rulesbook.core.reckoning import Number, Reckoning, added, term

RESULTS = load_table("battlefleet", "abstract-combat")
LOSSES = load_table("battlefleet", "percentage-loss")
LEAST_PERCENTAGE = 10  # below this the attacker must withdraw [9.28]
_LAST_BAND = 100  # of the Percentage Loss Table
_MOST_STRENGTH = 10_000
_SCRATCH = (3,)  # the pain of a point that lowers the total without breaking anything

Keep = Literal["ships", "strength"]
Role = Literal["attacker", "defender"]


class Strength(NamedTuple):
    """A side's total. Missiles and fighters move the odds, but not the band that losses are read from [9.33]."""

    hulls: int
    ordnance: int = 0

    @property
    def value(self) -> int:
        return self.hulls + self.ordnance

    def __str__(self) -> str:
        return f"{self.value} ({self.ordnance} of it ordnance)" if self.ordnance else f"{self.value}"


def counted_bases(units: Iterable[Unit], world: str, before: Sequence[int] = ()) -> tuple[int, ...]:
    """The Bases that add their strength. Those counted `before` keep their places while they work [9.43-9.45]."""
    bases = [unit for unit in units if unit.kind == "Base" and not unit.is_neutralized]
    bases.sort(key=lambda base: (base.number not in before, -base.strength))
    limit = 1 if world == "Earth" and len(bases) == 2 else 2 if world in ("Earth", "Mars") else len(bases)
    return tuple(sorted(base.number for base in bases[:limit]))


def _counts(unit: Unit, bases: Sequence[int]) -> bool:
    return unit.is_fit if unit.is_ship else unit.number in bases and not unit.is_neutralized


def _fighting(units: Sequence[Unit], world: str, before: Sequence[int]) -> list[Unit]:
    bases = counted_bases(units, world, before)
    return [unit for unit in units if _counts(unit, bases)]


def total_strength(units: Sequence[Unit], world: str = "", before: Sequence[int] = ()) -> Strength:
    """What `units` add up to in a battle at `world` [9.24, 9.33, 9.48, 9.52]."""
    fighting = _fighting(units, world, before)
    return Strength(sum(unit.strength for unit in fighting), sum(u.is_armed and u.is_ship for u in fighting))


def itemized_strength(units: Sequence[Unit], world: str = "") -> Reckoning[Number]:
    """`total_strength`, kind by kind."""
    alike = Counter((u.kind.lower() if u.is_ship else u.kind, u.strength) for u in _fighting(units, world, ()))
    hulls = (term(n, counted(n, kind).partition(" ")[2]) * strength for (kind, strength), n in alike.items())
    return added([*hulls, term(total_strength(units, world).ordnance, "for ordnance")])


@lru_cache(maxsize=8192)
def percentage(attack: int, defence: int) -> Reckoning[int]:
    """The attacker's total as a percentage of the defender's, which is not 0 [9.24]."""
    return (term(attack) * 100 / defence).down()


def combat_column(attack: int, defence: int) -> str | None:
    """The column for these totals, or None if the attacker is too weak to attack [9.24, 9.28]."""
    whole_number("The attacker's strength", attack, 0, _MOST_STRENGTH)
    whole_number("The defender's strength", defence, 0, _MOST_STRENGTH)
    if not attack or 100 * attack < LEAST_PERCENTAGE * defence:
        return None
    return RESULTS.find(1, percentage(attack, defence).value).keys[1] if defence else RESULTS.columns[-1]


def _loss_cells(total: int, percent: int) -> tuple[Cell, ...]:
    hundreds, rest = divmod(max(1, whole_number("The total", total, 0, _MOST_STRENGTH)), _LAST_BAND)
    return tuple(LOSSES.cell(part, percent) for part in [_LAST_BAND] * hundreds + [rest] if part)


def percentage_loss(total: int, percent: int) -> int:
    """The Strength Points that a side of this total loses [9.29]."""
    return sum(int(cell.value) for cell in _loss_cells(total, percent))


class Round(NamedTuple):
    """One roll on the Combat Results Table."""

    attack: Strength
    defence: Strength
    result: Cell
    attacker_loses: int
    defender_loses: int
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        die, column = self.result.keys
        attacker = "The attacker" if self.defence.value else "With nothing to fire back, the attacker"
        return (
            f"{self.attack} against {self.defence}, column {column}, die {die}: {self.result}. "
            f"{attacker} loses {self.attacker_loses} and the defender {self.defender_loses}"
        )

    def __repr__(self) -> str:
        return str(self)


def combat_round(attack: Strength | int, defence: Strength | int, dice: Dice) -> Round:
    """Roll once, and turn both percentages into Strength Points [9.25]."""
    attack, defence = (total if isinstance(total, Strength) else Strength(total) for total in (attack, defence))
    column = combat_column(attack.value, defence.value)
    if column is None:
        raise BadInput(f"{attack} is under {LEAST_PERCENTAGE}% of {defence}, so the attacker must withdraw [9.28].")
    result = RESULTS.cell(dice.roll("the battle"), column)
    ours, theirs = (
        _loss_cells(total.hulls, int(percent))
        for total, percent in zip((attack, defence), result.value.split("/"), strict=True)
    )
    ours = ours if defence.value else ()  # nothing can fire back [9.52, 9.9]
    lost = [sum(int(cell.value) for cell in cells) for cells in (ours, theirs)]
    return Round(attack, defence, result, lost[0], lost[1], (result, *ours, *theirs))


def _pain(unit: Unit, bases: Sequence[int], keep: Keep) -> tuple[float, ...]:
    """How much the next point on `unit` would hurt its owner."""
    counts = _counts(unit, bases)
    if unit.strength == 1:
        return (2.5 if keep == "strength" and unit.is_ship else 9), unit.full
    if unit.needs_service:
        return 1, -unit.strength
    if 2 * (unit.strength - 1) > unit.full:
        return (_SCRATCH[0] if counts else 0), -unit.strength
    return (4 if counts else 2), not unit.is_ship, unit.strength / (unit.strength - 1)


def spread_losses(
    units: Sequence[Unit], points: int, bases: Sequence[int] = (), keep: Keep = "ships"
) -> tuple[Unit, ...]:
    """`units` after `points` are put where they hurt least; those at strength 0 are destroyed [9.51, 9.53].

    Units that add nothing go first, then scratches that will mend by themselves. To `keep` "ships", nothing is
    destroyed while anything else can take a point. To keep "strength", wrecks are given up to spare the rest.
    `bases` are the Bases being counted.
    """
    left = list(units)
    pains = {place: _pain(unit, bases, keep) for place, unit in enumerate(left) if unit.strength}

    def hit(place: int) -> None:
        left[place] = left[place]._replace(strength=left[place].strength - 1)
        if left[place].strength:
            pains[place] = _pain(left[place], bases, keep)
        else:
            del pains[place]

    for _ in range(min(points, sum(unit.strength for unit in units))):
        hit(min(pains, key=pains.__getitem__))
    # A unit that had to break may have room for the points that scratched the others.
    scratches = [
        p for p, unit in enumerate(left) if _counts(unit, bases) for _ in range(units[p].strength - unit.strength)
    ]
    for scratched in scratches:
        place = min(pains, key=pains.__getitem__)
        if not left[place].needs_service or pains[place] >= _SCRATCH:
            break
        left[scratched] = left[scratched]._replace(strength=left[scratched].strength + 1)
        hit(place)
    return tuple(left)


def holds_orbit(units: Iterable[Unit]) -> bool:
    """Whether a defender still has a ship or a working Base [9.27, 9.47]."""
    return any(not unit.is_neutralized for unit in units)


# Exact odds meet each fleet again with every state of the other, so what concerns one side is remembered.
_total = lru_cache(maxsize=2048)(total_strength)


@lru_cache(maxsize=8192)
def _survivors(units: tuple[Unit, ...], points: int, bases: tuple[int, ...], keep: Keep) -> tuple[Unit, ...]:
    return tuple(unit for unit in spread_losses(units, points, bases, keep) if unit.strength)


class Clash(NamedTuple):
    """A battle between two rolls. It can be hashed, so exact odds can merge the ways that lead to it."""

    attackers: tuple[Unit, ...]
    defenders: tuple[Unit, ...]
    world: str = ""  # only Earth and Mars limit their Bases
    bases: tuple[int, ...] = ()  # those counted in the last roll
    fled: tuple[Unit, ...] = ()  # the defender's ships that have withdrawn

    @property
    def attack(self) -> Strength:
        return _total(self.attackers)

    @property
    def defence(self) -> Strength:
        return _total(self.defenders, self.world, self.bases)

    @property
    def winner(self) -> Role | None:
        """None while another roll is possible. An attacker who cannot attack has lost [9.27, 9.28]."""
        if combat_column(self.attack.value, self.defence.value) is None:
            return "defender"
        return None if holds_orbit(self.defenders) else "attacker"

    def after_round(self, dice: Dice, keep: Keep = "ships") -> Clash:
        """One roll later, with both sides' losses spread and the destroyed removed."""
        bases = counted_bases(self.defenders, self.world, self.bases)
        result = combat_round(self.attack, self.defence, dice)
        attackers = _survivors(self.attackers, result.attacker_loses, (), keep)
        defenders = _survivors(self.defenders, result.defender_loses, bases, keep)
        return Clash(attackers, defenders, self.world, bases, self.fled)


Policy = Callable[[Clash], bool]
"""Whether a side withdraws all its ships before the next roll [9.12]."""


def never(clash: Clash) -> bool:
    return False


def leave_below(percent: int) -> Policy:
    """An attacker's policy: withdraw once the odds are under `percent`."""
    return lambda clash: 100 * clash.attack.value < percent * clash.defence.value


def leave_above(percent: int) -> Policy:
    """A defender's policy: withdraw the ships once the attacker's odds reach `percent`. Bases fight on."""
    return lambda clash: 100 * clash.attack.value >= percent * clash.defence.value


class Fought(NamedTuple):
    """The end of a battle, with every survivor, withdrawn or not. With no `rolls`, no battle took place [9.11]."""

    winner: Role
    rolls: int
    attackers: tuple[Unit, ...]
    defenders: tuple[Unit, ...]


def is_over(clash: Clash, attacker_leaves: Policy = never) -> bool:
    return clash.winner is not None or attacker_leaves(clash)


def fight_on(clash: Clash, dice: Dice, defender_leaves: Policy = never, keep: Keep = "ships") -> Clash:
    """The defender's chance to withdraw, and then a roll if anything is left to attack [9.12]."""
    if defender_leaves(clash):
        ships = tuple(unit for unit in clash.defenders if unit.is_ship)
        clash = clash._replace(defenders=tuple(u for u in clash.defenders if not u.is_ship), fled=clash.fled + ships)
        if clash.winner is not None:
            return clash
    return clash.after_round(dice, keep)


def fight(
    clash: Clash, dice: Dice, attacker_leaves: Policy = never, defender_leaves: Policy = never, keep: Keep = "ships"
) -> Fought:
    """Roll until one side is gone [9.27]."""
    before = len(dice.rolls)
    while not is_over(clash, attacker_leaves):
        clash = fight_on(clash, dice, defender_leaves, keep)
    return Fought(clash.winner or "defender", len(dice.rolls) - before, clash.attackers, clash.fled + clash.defenders)
