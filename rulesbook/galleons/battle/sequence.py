"""The sequence of play: starting a battle, and running on from one decision to the next."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice, RollNeeded, ScriptedDice
from rulesbook.core.errors import BadInput, IllegalAction, unknown
from rulesbook.core.events import Log
from rulesbook.galleons.battle import casualties, contact, torpedoes
from rulesbook.galleons.battle.boarding import Boarding, cross, melee
from rulesbook.galleons.battle.bombing import city_name
from rulesbook.galleons.battle.charts import CENTRE, chart
from rulesbook.galleons.battle.commissioning import battery, party, ship
from rulesbook.galleons.battle.crew import MARINE_OFFICERS, MARINES
from rulesbook.galleons.battle.deployment import ZONES, Deploying, Weather, line_up, setting_up_order
from rulesbook.galleons.battle.fire import Firing
from rulesbook.galleons.battle.initiative import RULE, Choosing, Ordering
from rulesbook.galleons.battle.movement import Moving
from rulesbook.galleons.battle.phase import Order, Phase
from rulesbook.galleons.battle.prizes import check_surrender
from rulesbook.galleons.battle.repairs import repair
from rulesbook.galleons.battle.setup import BattleOptions, BattleSetup, Fleet, Vessel
from rulesbook.galleons.battle.ships import BATTERY, FLIERS, SHIP, Ship
from rulesbook.galleons.battle.state import Battle, Mooring
from rulesbook.galleons.battle.victory import MISSIONS, decide


class Closing(Phase):
    """What follows the fire: boarders cross and fight, and the moving player repairs."""

    name = "melee"
    title = "repairs"

    def end(self, battle: Battle, dice: Dice, log: Log) -> str:
        side = battle.order[0]
        for unit in battle.fleet(side):
            if unit.crossing:
                cross(battle, unit, log)
        for unit in [unit for unit in battle.units.values() if unit.boarders and unit.boarders.side == side]:
            melee(battle, unit, dice, log)
        for unit in list(battle.units.values()):
            if unit.side == side and unit.kind == SHIP and not unit.fate:
                repair(battle, unit, dice, log)
            check_surrender(battle, unit, log)
            unit.evading, unit.bled, unit.stunned = 0, False, max(0, unit.stunned - 1)
        battle.order = battle.order[1:]
        battle.turn += not battle.order
        return "move" if battle.order else "orders"


PHASES = {
    p.name: p for p in (Weather(), Deploying(), Ordering(), Choosing(), Moving(), Boarding(), Firing(), Closing())
}


def _commission(vessel: Vessel, fleet: Fleet) -> Ship:
    if vessel.kind == BATTERY:
        unit = battery(str(vessel.design), fleet.side, armour=vessel.armour, quality=vessel.quality)
    elif vessel.kind == FLIERS:
        unit = party({MARINE_OFFICERS: 1, MARINES: 9}, fleet.side, arms=vessel.arms, quality=vessel.quality)
    else:
        unit = ship(vessel.design, fleet.side, altitude=fleet.altitude, arms=vessel.arms, quality=vessel.quality)
    unit.name, unit.team = vessel.name or unit.name, fleet.team or fleet.side
    unit.high_martian, unit.marksmen, unit.merchant = vessel.high_martian, vessel.marksmen, vessel.merchant
    return unit


def named(units: Iterable[Ship]) -> dict[str, Ship]:
    """Units by name. Those that share one are numbered."""
    units = list(units)
    counts, found = Counter(unit.name for unit in units), dict[str, Ship]()
    for unit in units:
        if counts[unit.name] > 1:
            free = (f"{unit.name} {number}" for number in range(1, 2 * len(units) + 1))
            unit.name = next(name for name in free if name not in found and name not in counts)
        found[unit.name] = unit
    return found


def _begin_at(battle: Battle, phase: str) -> None:
    for unit in battle.units.values():
        if unit.hex not in battle.chart.heights:
            raise BadInput(f"{unit.name} is at {unit.hex}, which is off the map.")
        unit.altitude = max(unit.altitude, battle.chart.heights[unit.hex])
    battle.phase, battle.order, battle.first, dice = phase, battle.sides, battle.sides[0], ScriptedDice(())
    try:
        if phase == "orders":
            battle.waiting = battle.sides
        else:
            PHASES[phase].begin(battle, dice, Log(dice))
        run_on(battle, dice, Log(dice))
    except RollNeeded as need:
        raise BadInput(f"This position cannot begin at {phase!r}: it needs {need.throw} before any decision.") from None


def await_wind(battle: Battle) -> None:
    """Line every side up, so that there is something to look at, and ask for the first roll."""
    battle.waiting = setting_up_order(battle)
    while battle.waiting:
        line_up(battle, battle.waiting[0])
        battle.finish()
    battle.waiting = battle.sides[:1]


def start(setup: BattleSetup, options: BattleOptions) -> Battle:
    if setup.mission not in MISSIONS:
        raise unknown("mission", setup.mission, MISSIONS)
    units = [_commission(vessel, fleet) for fleet in setup.fleets for vessel in fleet.vessels]
    units += [unit.copy() for unit in setup.ships]
    teams, zones = {unit.side: unit.team for unit in units}, {fleet.side: fleet.zone for fleet in setup.fleets}
    battle = Battle(
        setup.title, setup.map, setup.mission, setup.basic, options, setup.sides, teams, zones, named(units)
    )
    battle.wind = setup.wind
    for fleet in setup.fleets:
        if fleet.zone not in ZONES:
            raise unknown("set-up zone", fleet.zone, ZONES)
        battle.moorings |= {f"Mine {i + 1}": Mooring(fleet.side, CENTRE, 0) for i in range(fleet.mines)}
    if setup.mission == "slash":
        battle.ruin = {city_name(place): 0 for place in chart(setup.map).city}
    for unit in units:
        unit.passenger |= unit.merchant and setup.mission == "incident"
    if setup.fleets:
        await_wind(battle)
    else:
        _begin_at(battle, setup.begin)
    return battle


def step_of(battle: Battle) -> str:
    """The phase, or the question that has interrupted it."""
    return "casualties" if battle.losses else "threat" if battle.threats else battle.phase


def run_on(battle: Battle, dice: Dice, log: Log) -> None:
    while not battle.result:
        if battle.losses or battle.threats or battle.torpedoes or not battle.waiting:
            battle.unshare()
        if battle.losses and casualties.must_pick(battle, log):
            return
        if battle.threats:
            if contact.must_answer(battle, dice, log):
                return
            continue
        if battle.torpedoes and torpedoes.fly(battle, dice, log):
            continue
        phase = PHASES[battle.phase]
        if battle.waiting:
            if phase.asks(battle):
                return
            phase.pass_on(battle, dice, log)
            continue
        following = phase.end(battle, dice, log)
        if phase.name in ("move", "melee") and (result := decide(battle)):
            battle.result = result
            log.add(result.rule, "The battle is over: {}.", result.reason, kind="heading")
        else:
            battle.phase = following
            PHASES[following].begin(battle, dice, log)


def play(battle: Battle, action: Action, dice: Dice, log: Log) -> None:
    if not isinstance(action, Order) or step_of(battle) not in action.phases:
        raise IllegalAction(RULE, f"That cannot be done now. {prompt(battle)}")
    if action.touches_others:
        battle.unshare()
    action.carry_out(battle, dice, log)
    run_on(battle, dice, log)


def actions(battle: Battle) -> Sequence[Action]:
    if battle.losses:
        return casualties.choices(battle)
    return contact.ANSWERS if battle.threats else PHASES[battle.phase].actions(battle)


def prompt(battle: Battle) -> str:
    if battle.losses:
        loss = battle.losses[0]
        return f"{loss.ship} loses {loss.men} from her {loss.pool}. Choose who falls."
    return contact.describe(battle, battle.threats[0]) if battle.threats else PHASES[battle.phase].prompt(battle)


def stage(battle: Battle) -> str:
    if battle.result:
        return f"Turn {battle.turn}, battle over"
    moving = f"{battle.order[0]} " if battle.phase in ("move", "board", "fire", "melee") else ""
    return f"Turn {battle.turn}, {moving}{'phase: ' * bool(moving)}{PHASES[battle.phase].title}"
