"""Phase E: production, income, and spending Logistics Points [15]."""

from collections.abc import Sequence
from itertools import filterfalse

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
from rulesbook.battlefleet.strategic.refusals import not_among, not_your_units
from rulesbook.battlefleet.strategic.state import Keel, War
from rulesbook.battlefleet.strategic.supply import Load, Transfer, in_port, ordnance_moves, resupply
from rulesbook.battlefleet.strategic.units import COUNTER_SHEET, COUNTERS, Group, Unit, numbers, patched_up, unit
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, HOME
from rulesbook.battlefleet.tactical.ships import Boxes, kind_of, label
from rulesbook.core import Action, Actions, Bar, Dice, Job, Log, Menu, Order, Step, Where, Who, allowed, counted


class LogisticsPhase(Step[War]):
    name = "logistics"
    title = "Logistics Phase"
    rule = "15.1"
    summary = "Advance production, take income, resupply, service and build."

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        war.phase = self.name
        # A position of one's own may bring scratches that no battle has mended [9.56].
        if damaged := [each for each in war.units.values() if each.strength < each.full]:
            war.put(*map(patched_up, damaged))
        replace_agents(war, log)
        war.do_next(*(Job("yards", side) for side in SIDES))


def _mines(war: War, side: str, yards_open: bool) -> list[str]:
    in_orbit = [each for each in war.units.values() if each.side == side and not each.force]
    return on_line(in_orbit, side, war.worlds_of(side), int(yards_open and side == MARTIANS))


def _can_open_yards(war: War) -> bool:
    return can_open_yards(war.fleet(war.job.side), war.job.side)


def _produce(war: War, side: str, yards_open: bool, log: Log) -> None:
    keels = [advanced(keel, yards_open) if keel.side == side else keel for keel in war.keels]
    if not yards_open and any(keel.side == side for keel in keels):
        log.add("15.25", "Martian production stands still, for want of a catapult at Mars or Jupiter.")
    war.keels = tuple(keel for keel in keels if keel.box)
    bases = []
    for number in (keel.number for keel in keels if not keel.box):
        if kind_of(number) == "Base":
            bases.append(Job("new base", side, number=number))
        else:
            war.put(unit(number, side, HOME[side]))
            log.add("15.22", "{}: {} is completed at {}.", side, label(number), HOME[side])
    mines = _mines(war, side, yards_open)
    war.logistics = {**war.logistics, side: stock_after(war.logistics[side], gain := income(side, len(mines)))}
    template = "{}: {} on line; income {}, stock {}."
    log.add("15.1", template, side, counted(len(mines), "asteroid"), gain, war.logistics[side])
    war.allowance = production_capacity(side, war.turn) if yards_open else 0
    war.do_next(*bases, Job("maintenance", side))


class AssignCatapult(Order[War]):
    """The last free catapult at Mars either supplies the yards or catches an asteroid's ore [15.25]."""

    yards: bool

    def bar(self, war: War) -> Bar | None:
        if self.yards and not _can_open_yards(war):
            return Bar("15.25", "The yards need a catapult at each of Mars and Jupiter.")
        return None

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        _produce(war, war.side, self.yards, log)
        war.finish()

    def __str__(self) -> str:
        return "Supply the yards" if self.yards else "Leave the yards idle"


def is_short(war: War) -> bool:
    """Whether supplying the Martians' yards would take an asteroid off line [15.25]."""
    supplied = war.copy()  # a catapult that the yards finish is in time to catch this turn's ore [15.22]
    finished = (keel for keel in war.keels if keel.side == MARTIANS and not advanced(keel).box)
    supplied.put(*(unit(keel.number, MARTIANS, HOME[MARTIANS]) for keel in finished))
    return _mines(supplied, MARTIANS, True) != _mines(war, MARTIANS, False)


def _may_be_short(war: War) -> bool:
    """Whether, for all that Ares can see, the Martians may have to choose between the yards and an asteroid."""
    orbited = {ship.world for ship in war.fleet(MARTIANS) if not ship.force}
    has_mine = any(war.owners[world] == MARTIANS and world in orbited for world in ASTEROIDS)
    return has_mine and {"Mars", "Jupiter"} <= orbited


class Producing(Step[War]):
    """The Martians are asked even when they have catapults to spare, since a skip would give that away."""

    name = "yards"
    orders = (AssignCatapult,)

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        if war.job.side == MARTIANS and _may_be_short(war):
            war.waiting = (MARTIANS,)
        else:
            _produce(war, war.job.side, _can_open_yards(war), log)

    def prompt(self, war: War) -> str:
        if not _can_open_yards(war):
            return "Without a catapult at each of Mars and Jupiter, you can spend and build nothing this turn."
        if not is_short(war):
            return "Mars has a catapult to spare for the yards, so supplying them costs no income."
        return (
            "Mars is a catapult short. Supplying the yards takes an asteroid off line; "
            "leaving them idle means that you can spend and build nothing this turn."
        )

    def offers(self, war: War) -> Sequence[Action]:
        return allowed(war, [AssignCatapult(True), AssignCatapult(False)])


class SiteBase(Order[War]):
    world: Where[str]

    def bar(self, war: War) -> Bar | None:
        return not_among(self.world, "15.22", war.worlds_of(war.side))

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.put(unit(war.job.number, war.side, self.world))
        log.add("15.22", "{}: {} is completed at {}.", war.side, label(war.job.number), self.world)
        war.finish()

    def __str__(self) -> str:
        return f"Put the new Base at {self.world}"


class SitingBase(Step[War]):
    name = "new base"
    orders = (SiteBase,)

    def prompt(self, war: War) -> str:
        return "A Base is finished. It may go to any world of yours."

    def offers(self, war: War) -> Sequence[Action]:
        return Menu("Place", SiteBase, {"world": war.worlds_of(war.side)})


def budget(war: War) -> int:
    """What the side to act can still spend this turn."""
    return min(war.logistics[war.side], war.allowance)


def _can_pay(war: War, cost: int) -> bool:
    return cost <= budget(war)


def _too_dear(war: War, cost: int) -> Bar | None:
    if _can_pay(war, cost):
        return None
    if cost > (stock := war.logistics[war.side]):
        return Bar("15.21", "That costs {} Logistics Points, and you have {}.", cost, stock)
    if not _can_open_yards(war):
        return Bar("15.25", "You can spend nothing without a spare catapult at each of Mars and Jupiter.")
    rule = "15.23" if war.side == ARES else "15.24"
    return Bar(rule, "That costs {}, and you can spend only {} more this turn.", cost, war.allowance)


def _pay(war: War, cost: int) -> None:
    war.logistics = {**war.logistics, war.side: war.logistics[war.side] - cost}
    war.allowance -= cost


def service_cost(war: War, *units: Unit) -> int:
    return 0 if war.options.free_servicing else sum(COSTS.number(each.kind, "service") for each in units)


def serviceable(war: War) -> list[Unit]:
    """The units of the side to act that are in port with major damage, those that give most for a point first."""
    damaged = [each for each in in_port(war, war.side) if each.needs_service]
    return sorted(damaged, key=lambda each: -each.full / (service_cost(war, each) or 1))


def affordable(war: War, damaged: Sequence[Unit]) -> tuple[int, ...]:
    """As many of those as the budget covers."""
    chosen: list[Unit] = []
    for each in damaged:
        if _can_pay(war, service_cost(war, *chosen, each)):
            chosen.append(each)
    return numbers(chosen)


class Service(Order[War]):
    """Repair major damage [15.31, 15.34]."""

    units: Who[tuple[int, ...]]

    def bar(self, war: War) -> Bar | None:
        if bar := not_your_units(war, self.units, "15.31"):
            return bar
        if others := set(self.units).difference(numbers(serviceable(war))):
            return Bar("15.31", "{} is not in orbit at a friendly world with major damage.", label(min(others)))
        return _too_dear(war, service_cost(war, *war.named(self.units)))

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        units = war.named(self.units)
        _pay(war, cost := service_cost(war, *units))
        war.put(*(each._replace(strength=each.full, marked=Boxes()) for each in units))
        log.add("15.31", "{}: {} spent on servicing, leaving {}.", war.side, cost, war.logistics[war.side])
        log.add("15.31", "Serviced: {}.", Group(self.units), only=(war.side,))

    def __str__(self) -> str:
        return f"Service {Group(self.units)}"


def _spare_counter(war: War, kind: str) -> int:
    """The first that is neither in play nor on the Production Track [4.21], or 0 if there is none."""
    building = [keel.number for keel in war.keels]
    for number in filterfalse(war.units.__contains__, COUNTER_SHEET[kind]):
        if number not in building:
            return number
    return 0


def _buildable(war: War) -> list[str]:
    return [kind for kind in COUNTERS if _can_pay(war, COSTS.number(kind, "cost")) and _spare_counter(war, kind)]


class Build(Order[War]):
    kind: str

    def bar(self, war: War) -> Bar | None:
        if bar := not_among(self.kind, "15.21", tuple(COUNTERS)):
            return bar
        if not _spare_counter(war, self.kind):
            return Bar("15.21", "All {} counters of that kind are in use.", COUNTERS[self.kind])
        return _too_dear(war, COSTS.number(self.kind, "cost"))

    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        number = _spare_counter(war, self.kind)
        cost, turns = COSTS.cell(self.kind, "cost"), COSTS.cell(self.kind, "turns")
        _pay(war, int(cost.value))
        war.keels += (Keel(number, war.side, int(turns.value)),)
        log.add("15.21", "{}: {} is laid down for {} points, in Box {}.", war.side, label(number), cost, turns)

    def __str__(self) -> str:
        return f"Build a {self.kind if self.kind == 'Base' else self.kind.lower()}"


class EndLogistics(Order[War]):
    def carry_out(self, war: War, dice: Dice, log: Log) -> None:
        war.allowance = 0
        war.finish()

    def __str__(self) -> str:
        return "Finish maintenance"


class Maintenance(Step[War]):
    name = "maintenance"
    orders = (Service, Build, Load, Transfer, EndLogistics)

    def begin(self, war: War, dice: Dice, log: Log) -> None:
        resupply(war, war.job.side, log)
        war.waiting = (war.job.side,)

    def prompt(self, war: War) -> str:
        costs = ", ".join(f"{kind} {COSTS.number(kind, 'cost')}" for kind in _buildable(war))
        uses = ["servicing"] * bool(affordable(war, serviceable(war))) + [f"building ({costs})"] * bool(costs)
        points = f"{budget(war)} of your {counted(war.logistics[war.side], 'Logistics Point')}"
        spending = f"You can spend {points} on {', or on '.join(uses)}." if uses else "You can afford nothing more."
        return f"Ships in port have been resupplied. {spending}"

    def offers(self, war: War) -> Sequence[Action]:
        damaged = [each for each in serviceable(war) if _can_pay(war, service_cost(war, each))]
        buttons = [EndLogistics(), Service(affordable(war, damaged))] if damaged else [EndLogistics()]
        builds = map(Build, _buildable(war))
        singly = Menu("Service", Service, {"unit": [(each.number,) for each in damaged]}) if len(damaged) > 1 else ()
        return Actions([*buttons, *builds], singly, *ordnance_moves(war))
