"""Phase E: production, income, and spending Logistics Points [15]."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesbook.battlefleet.sides import ARES, MARTIANS, SIDES
from rulesbook.battlefleet.strategic.agents import replace_agents
from rulesbook.battlefleet.strategic.economy import (
    COSTS,
    advanced,
    can_open_yards,
    income,
    on_line,
    production_capacity,
    stock_after,
)
from rulesbook.battlefleet.strategic.stage import Command, Stage, ask_its_side, one_of, own_units
from rulesbook.battlefleet.strategic.state import Job, Keel, War
from rulesbook.battlefleet.strategic.supply import in_port, ordnance_moves, resupply
from rulesbook.battlefleet.strategic.units import COUNTERS, Group, Unit, counted, unit
from rulesbook.battlefleet.strategic.worlds import HOME
from rulesbook.battlefleet.tactical.ships import Boxes, counter, kind_of, label
from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log


def _begin(war: War, dice: Dice, log: Log) -> None:
    replace_agents(war, log)
    war.next(*(Job("yards", side=side) for side in SIDES))


def _mines(war: War, side: str, yards_open: bool) -> list[str]:
    return on_line(list(war.units.values()), side, war.worlds_of(side), int(yards_open and side == MARTIANS))


def _produce(war: War, side: str, yards_open: bool, log: Log) -> None:
    keels = [advanced(keel, yards_open) if keel.side == side else keel for keel in war.keels]
    if not yards_open and any(keel.side == side for keel in keels):
        log.add("15.25", "Martian production stands still, for want of a catapult at Mars or Jupiter.")
    war.keels = tuple(keel for keel in keels if keel.box)
    bases = []
    for number in (keel.number for keel in keels if not keel.box):
        if kind_of(number) == "Base":
            bases.append(Job("new base", side=side, number=number))
        else:
            war.put(unit(number, side, HOME[side]))
            log.add("15.22", "{}: {} is completed at {}.", side, label(number), HOME[side])
    mines = _mines(war, side, yards_open)
    war.logistics[side] = stock_after(war.logistics[side], gain := income(side, len(mines)))
    template = "{}: {} on line; income {}, stock {}."
    log.add("15.1", template, side, counted(len(mines), "asteroid"), gain, war.logistics[side])
    war.allowance = production_capacity(side, war.turn) * yards_open
    war.next(*bases, Job("maintenance", side=side))


def _ask_about_yards(war: War, dice: Dice, log: Log) -> None:
    side = war.job.side
    yards_open = can_open_yards(list(war.units.values()), side)
    if yards_open and _mines(war, side, True) != _mines(war, side, False):
        war.waiting = (side,)
    else:
        _produce(war, side, yards_open, log)


@dataclass(frozen=True, slots=True)
class AssignCatapult(Command):
    """The last free catapult at Mars either supplies the yards or catches an asteroid's ore [15.25]."""

    yards: bool

    stages = ("yards",)

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        _produce(war, war.side, bool(self.yards), log)
        war.finish()

    def __str__(self) -> str:
        return "Supply the yards" if self.yards else "Keep one more asteroid on line"


@dataclass(frozen=True, slots=True)
class SiteBase(Command):
    world: str

    stages = ("new base",)

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        one_of(self.world, "15.22", war.worlds_of(war.side))
        war.put(unit(war.job.number, war.side, self.world))
        log.add("15.22", "{}: {} is completed at {}.", war.side, label(war.job.number), self.world)
        war.finish()

    def __str__(self) -> str:
        return f"Put the new Base at {self.world}"


def budget(war: War) -> int:
    """What the side to act can still spend this turn."""
    return min(war.logistics[war.side], war.allowance)


def _pay(war: War, cost: int) -> None:
    side = war.side
    if cost > war.logistics[side]:
        raise IllegalAction("15.21", f"That costs {cost} Logistics Points, and you have {war.logistics[side]}.")
    if cost > war.allowance:
        if not can_open_yards(list(war.units.values()), side):
            raise IllegalAction("15.25", "You can spend nothing without a spare catapult at each of Mars and Jupiter.")
        rule = "15.23" if side == ARES else "15.24"
        raise IllegalAction(rule, f"That costs {cost}, and you can spend only {war.allowance} more this turn.")
    war.logistics[side] -= cost
    war.allowance -= cost


def serviceable(war: War) -> list[Unit]:
    """The units of the side to act that are in port with major damage, those that give most for a point first."""
    damaged = [each for each in in_port(war, war.side) if each.needs_service]
    return sorted(damaged, key=lambda each: -each.full / COSTS.number(each.kind, "service"))


def affordable(war: War) -> tuple[int, ...]:
    """As many of those as the budget covers."""
    left, chosen = budget(war), []
    for each in serviceable(war):
        if (cost := COSTS.number(each.kind, "service")) <= left:
            left -= cost
            chosen.append(each.number)
    return tuple(chosen)


@dataclass(frozen=True, slots=True)
class Service(Command):
    """Repair major damage [15.31, 15.34]."""

    units: tuple[int, ...]

    stages = ("maintenance",)

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        units = own_units(war, self.units, "15.31")
        for each in units:
            if each not in serviceable(war):
                raise IllegalAction("15.31", f"{each} is not in orbit at a friendly world with major damage.")
        _pay(war, cost := sum(COSTS.number(each.kind, "service") for each in units))
        war.put(*(each._replace(strength=each.full, marked=Boxes()) for each in units))
        log.add("15.31", "{}: {} spent on servicing, leaving {}.", war.side, cost, war.logistics[war.side])
        log.add("15.31", "Serviced: {}.", Group(self.units), only=(war.side,))

    def __str__(self) -> str:
        return f"Service {Group(self.units)}"


def spare_counter(war: War, kind: str) -> int | None:
    """A counter that is neither in play nor on the Production Track [4.21]."""
    taken = {*war.units, *(keel.number for keel in war.keels)}
    return next((n for index in range(COUNTERS[kind]) if (n := counter(kind, index)) not in taken), None)


@dataclass(frozen=True, slots=True)
class Build(Command):
    kind: str

    stages = ("maintenance",)

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        one_of(self.kind, "15.21", tuple(COUNTERS))
        number = spare_counter(war, self.kind)
        if number is None:
            raise IllegalAction("15.21", f"All {COUNTERS[self.kind]} counters of that kind are in use.")
        cost, turns = COSTS.cell(self.kind, "cost"), COSTS.cell(self.kind, "turns")
        _pay(war, int(cost.value))
        war.keels += (Keel(number, war.side, int(turns.value)),)
        log.add("15.21", "{}: {} is laid down for {} points, in Box {}.", war.side, label(number), cost, turns)

    def __str__(self) -> str:
        return f"Build a {self.kind if self.kind == 'Base' else str(self.kind).lower()}"


@dataclass(frozen=True, slots=True)
class EndLogistics(Command):
    stages = ("maintenance",)

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.allowance = 0
        war.finish()

    def __str__(self) -> str:
        return "Finish maintenance"


def _open_maintenance(war: War, dice: Dice, log: Log) -> None:
    resupply(war, war.job.side, log)
    ask_its_side(war, dice, log)


def _prompt(war: War) -> str:
    costs = ", ".join(f"{kind} {COSTS.number(kind, 'cost')}" for kind in COSTS.labels["kind"])
    return (
        f"Ships in port have been resupplied. You can spend {budget(war)} of your "
        f"{counted(war.logistics[war.side], 'Logistics Point')} on servicing, or on building ({costs})."
    )


def _actions(war: War) -> Sequence[Action]:
    most, left = affordable(war), budget(war)
    singles = [(each.number,) for each in serviceable(war) if COSTS.number(each.kind, "service") <= left]
    builds = [Build(kind) for kind in COUNTERS if COSTS.number(kind, "cost") <= left and spare_counter(war, kind)]
    menu = Menu("Service", Service, {"unit": singles * (len(singles) > 1)})
    return Actions([EndLogistics(), *[Service(most)] * bool(most), *builds], menu, *ordnance_moves(war))


STAGES = {
    "logistics": Stage(_begin),
    "yards": Stage(
        _ask_about_yards,
        lambda war: "Mars is a catapult short. Without one for the yards, you can spend and build nothing this turn.",
        lambda war: (AssignCatapult(True), AssignCatapult(False)),
    ),
    "new base": Stage(
        ask_its_side,
        lambda war: "A Base is finished. It may go to any world of yours.",
        lambda war: Menu("Place", SiteBase, {"world": war.worlds_of(war.side)}),
    ),
    "maintenance": Stage(_open_maintenance, _prompt, _actions),
}
