"""The Tactical Sequence [17.0]: from one decision to the next."""

from functools import lru_cache

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical.burning import BurnPhase, MovementPhase
from rulesbook.battlefleet.tactical.combat import CombatPhase
from rulesbook.battlefleet.tactical.deployment import DeploymentPhase, EntryPhase
from rulesbook.battlefleet.tactical.formations import GroupingPhase
from rulesbook.battlefleet.tactical.missiles import MissilePhase
from rulesbook.battlefleet.tactical.phase import Order, Phase
from rulesbook.battlefleet.tactical.recovery import conclude, holder
from rulesbook.battlefleet.tactical.repair import RepairPhase
from rulesbook.battlefleet.tactical.salvos import SalvoPhase
from rulesbook.battlefleet.tactical.setup import BattleOptions, BattleSetup
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.victory import awards, total_points
from rulesbook.battlefleet.tactical.withdrawal import Answer, WithdrawalPhase
from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.figures import IN_FORCE, Figures

_SEQUENCE: tuple[Phase, ...] = (
    WithdrawalPhase(),
    DeploymentPhase(),
    EntryPhase(),
    MissilePhase(),
    BurnPhase(),
    SalvoPhase(),
    GroupingPhase(),
    CombatPhase(),
    RepairPhase(),
    MovementPhase(),
)
PHASES = {phase.name: phase for phase in _SEQUENCE}
_NEXT = dict(zip(PHASES, (*_SEQUENCE[1:], _SEQUENCE[0]), strict=True))


def start(setup: BattleSetup, options: BattleOptions) -> Battle:
    return _opening(setup, options, IN_FORCE.get()).copy()


@lru_cache(maxsize=16)  # a study starts the same battle thousands of times
def _opening(setup: BattleSetup, options: BattleOptions, figures: Figures) -> Battle:
    ships = {muster.number: muster.ready() for muster in sorted(setup.ships, key=lambda muster: muster.number)}
    placed = {muster.number for muster in setup.ships if muster.position is not None}
    entering = [m for m in setup.ships if m.number not in placed and setup.deployment == "entry"]
    return Battle(
        setup.title,
        setup.defender,
        setup.deployment,
        setup.schedule,
        setup.conquest_wins,
        options.turn_limit,
        options.display,
        ships={number: ship for number, ship in ships.items() if number in placed},
        reserves={number: ship for number, ship in ships.items() if number not in placed},
        arrivals={
            m.number: setup.relief_turn if m.relief else 1 for m in entering if m.relief or m.side != setup.defender
        },
        waiting=SIDES,
    )


def play(battle: Battle, order: Action, dice: Dice, log: Log) -> None:
    if not isinstance(order, Order) or battle.phase not in order.phases:
        raise IllegalAction("17.0", f"That cannot be done in the {PHASES[battle.phase].title}.")
    if battle.request and not isinstance(order, Answer):
        raise IllegalAction("19.26" if battle.request.ships else "20.51", "Answer the enemy's request first.")
    order.carry_out(battle, dice, log)
    _advance(battle, dice, log)


def _advance(battle: Battle, dice: Dice, log: Log) -> None:
    phase = PHASES[battle.phase]
    while True:
        while battle.waiting:
            if phase.has_choice(battle, battle.waiting[0]):
                return
            battle.finish()
        phase.end(battle, dice, log)
        if phase.name in ("withdrawal", "combat") and (side := holder(battle)):
            conclude(battle, side, dice, log)
            _score(battle, log)
            return
        if phase.name == "movement":
            if battle.turn == battle.turn_limit:
                log.add("27.17", "The turn limit is reached, and the battle is undecided.")
                return
            battle.turn += 1
            log.add("17.0", "Turn {}", battle.turn, kind="heading")
        phase = _NEXT[phase.name]
        battle.phase = phase.name
        phase.begin(battle, dice, log)


def _score(battle: Battle, log: Log) -> None:
    for side in SIDES if battle.schedule else ():
        earned = awards(battle, side)
        listed = "; ".join(map(str, earned)) or "nothing"
        log.add("27.15", "Victory Points for {}: {} ({}).", side, total_points(earned), listed)
