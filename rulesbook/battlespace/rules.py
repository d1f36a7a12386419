"""Battles, as the shared game loop sees them."""

from collections.abc import Callable, Hashable, Sequence

from rulesbook.battlespace.battle import declaring, movement_phase, resolving, victory
from rulesbook.battlespace.battle.ending import EndPhase, FightOn
from rulesbook.battlespace.battle.initiative import InitiativePhase, RollInitiative
from rulesbook.battlespace.battle.order import Order
from rulesbook.battlespace.battle.sections import SECTIONS
from rulesbook.battlespace.battle.state import Battle, Options
from rulesbook.battlespace.opponents.battle.players import naive, standard
from rulesbook.battlespace.scenarios.deployment import start
from rulesbook.battlespace.scenarios.setup import Setup
from rulesbook.battlespace.scenarios.shipped import SCENARIOS
from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.old_rules import Rules, Step
from rulesbook.core.state import Outcome

_KINDS = (InitiativePhase, movement_phase.MovementPhase, declaring.DeclaringPhase, resolving.ResolvingPhase, EndPhase)
PHASES = {kind.name: kind(SECTIONS) for kind in _KINDS}
_NEXT = {kind.name: _KINDS[(place + 1) % len(_KINDS)].name for place, kind in enumerate(_KINDS)}
OVER = "over"


def _play_on(battle: Battle, dice: Dice, log: Log) -> None:
    """Run the sequence of play until somebody has a decision to make."""
    while battle.waiting is None:
        phase = PHASES[battle.phase]
        if battle.queue:
            phase.call_up(battle, dice, log)
            continue
        phase.end(battle, dice, log)
        if battle.phase == "end":
            if victory.decision(battle):
                battle.phase = OVER
                return
            battle.turn += 1
        battle.phase = _NEXT[battle.phase]
        PHASES[battle.phase].begin(battle, dice, log)


class BattleRules(Rules[Setup, Options, Battle]):
    game = "battlespace"
    name = "battle"
    sequence_rule = "Sequence of Play"
    sequence = (
        Step("Initiative", "Initiative Phase", "Each side rolls 2D6. The highest moves last and declares last."),
        Step("Movement", "Movement Phase", "Largest craft first, sides in turn: change velocity, fly, turn."),
        Step("Combat", "Combat Phase", "Sides in turn declare bays and targets, within their heat; then all roll."),
        Step("End", "End Phase", "Damage takes effect; Control Rolls; drag and gravity; orders to abandon ship."),
    )
    setup_type = Setup
    options_type = Options
    state_type = Battle
    action_types = (
        *(RollInitiative, *movement_phase.ORDERS, *declaring.ORDERS, *resolving.ORDERS, FightOn),
        *(order for section in SECTIONS for order in section.orders),
    )
    scenarios = SCENARIOS
    has_secrets = False

    def __init__(self) -> None:
        self.opponents = {"standard": standard, "naive": naive}

    def sides(self, setup: Setup) -> tuple[str, ...]:
        return tuple(force.side for force in setup.forces)

    def start(self, setup: Setup, options: Options) -> Battle:
        return start(setup, options)

    def to_act(self, state: Battle) -> str | None:
        return state.waiting

    def stage(self, state: Battle) -> str:
        return f"Turn {state.turn}, {'battle over' if state.phase == OVER else PHASES[state.phase].title}"

    def prompt(self, state: Battle) -> str:
        return PHASES[state.phase].prompt(state)

    def actions(self, state: Battle) -> Sequence[Action]:
        return PHASES[state.phase].actions(state)

    def apply(self, state: Battle, action: Action, dice: Dice, log: Log) -> None:
        assert isinstance(action, Order)
        if state.phase not in action.phases:
            raise IllegalAction(
                self.sequence_rule, f"That order is not for this point of the {PHASES[state.phase].title}."
            )
        action.carry_out(state, dice, log)
        _play_on(state, dice, log)

    def view(self, state: Battle, side: str) -> Battle:
        view = state.copy()
        view.solutions = state.solutions.copy()
        return view

    def outcome(self, state: Battle) -> Outcome | None:
        return victory.decision(state) if state.phase == OVER else None

    def restore(self, state: Battle) -> None:
        if state.phase in (declaring.DeclaringPhase.name, resolving.ResolvingPhase.name):
            declaring.find_solutions(state)

    def forecast(self, view: Battle, action: Action) -> Callable[[Dice], Hashable] | None:
        return action.forecast(view) if isinstance(action, Order) and view.phase in action.phases else None


BATTLE = BattleRules()
