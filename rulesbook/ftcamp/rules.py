"""The referee, as the shared game loop sees it."""

from collections.abc import Callable, Hashable, Sequence
from random import Random

from rulesbook.core.actions import Action, Advice
from rulesbook.core.dice import Dice
from rulesbook.core.events import Log
from rulesbook.core.game import Game
from rulesbook.core.old_rules import Rules, Step
from rulesbook.core.state import Outcome
from rulesbook.ftcamp import sequence, victory
from rulesbook.ftcamp.faults import check
from rulesbook.ftcamp.forces import BattleOptions, BattleSetup
from rulesbook.ftcamp.ftl import attempt_jump
from rulesbook.ftcamp.orders import Jump
from rulesbook.ftcamp.scenarios import SCENARIOS
from rulesbook.ftcamp.sequence import ORDERS
from rulesbook.ftcamp.state import Battle
from rulesbook.ftcamp.turn_start import Roll, rolls_owed

_USUAL = {
    "rolls": "These rolls are owed.",
    "scroll": "An Automatic Scroll must be made.",
    "vote": "Agreeing keeps the battle simple.",
    "exit": "A ship that left by accident comes back to fight.",
    "drive": "Losing the charge costs no hull.",
    "orders": "With no new orders, every ship holds its course.",
    "combat": "Only the players know what was hit, so there is nothing to report.",
}


def stand_in(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """Keeps a side's books for a reader who is practising alone. It never shoots: combat is not in these rules."""
    return Advice(actions[0], _USUAL.get(view.task.kind, "This is a legal choice, and as good a start as any."))


def take_defaults(game: Game, until: str) -> Game:
    """Take the first choice at every step until the stage is `until`, such as "Turn 2, orders", or the battle ends."""
    while game.to_act and game.stage != until and not game.waiting:
        game.play(game.legal_actions()[0])
    return game


class RefereeRules(Rules[BattleSetup, BattleOptions, Battle]):
    game = "ftcamp"
    name = "battle"
    sequence_rule = "1.6"
    sequence = (
        Step(
            "Set-up 1. Table", "1.1", "Agree the size and roll terrain. The highest Engage Value takes an edge. Drift."
        ),
        Step("Set-up 2. Statics", "1.4", "Place statics, then non-player craft in turn."),
        Step("Set-up 3. Entry points", "2.2", "Secretly note each reserve's point, course and speed."),
        Step("Set-up 4. Zones", "2.4", "From the lowest Engage Value up, name the midpoint of your zone."),
        Step("Set-up 5. Entry zones", "2.3", "Secretly spend Success Points for splits and support."),
        Step("Set-up 6. Placing", "2.4", "Static support, then main groups from the lowest Engage Value up."),
        Step("A. Rolls", "3.0", "Overshot ships come back. Roll for readiness, then to arrive."),
        Step("B. End?", "4.0", "Stop if one side is unopposed, its enemies are harmless, or it is stalemate."),
        Step("C. Scroll", "1.0", "Scroll the table if a condition holds."),
        Step("D. Orders", "3.1.2", "Report moves, charges, jumps, launches and tows."),
        Step("E. Movement", "3.1.2", "Move, roll for jumps, resolve blasts, then settle exits."),
        Step("F. Combat", "1.6", "Fight by Full Thrust's rules and report the damage."),
    )
    setup_type = BattleSetup
    options_type = BattleOptions
    state_type = Battle
    action_types = ORDERS
    scenarios = SCENARIOS

    def __init__(self) -> None:
        self.opponents = {"standard": stand_in}

    def sides(self, setup: BattleSetup) -> tuple[str, ...]:
        check(setup)
        return tuple(setup.alliances)

    def start(self, setup: BattleSetup, options: BattleOptions) -> Battle:
        return sequence.start(setup, options)

    def to_act(self, state: Battle) -> str | None:
        return state.to_act

    def stage(self, state: Battle) -> str:
        step = sequence.DUTIES[state.task.kind].title if state.agenda else "battle over"
        return f"Turn {state.turn}, {step}" if state.turn else f"Set-up, {step}"

    def prompt(self, state: Battle) -> str:
        return sequence.DUTIES[state.task.kind].prompt(state)

    def actions(self, state: Battle) -> Sequence[Action]:
        return sequence.DUTIES[state.task.kind].actions(state)

    def apply(self, state: Battle, action: Action, dice: Dice, log: Log) -> None:
        sequence.play(state, action, dice, log)

    def view(self, state: Battle, side: str) -> Battle:
        return state.seen_by(side)

    def outcome(self, state: Battle) -> Outcome | None:
        return None if state.agenda else victory.outcome(state)

    def forecast(self, view: Battle, action: Action) -> Callable[[Dice], Hashable] | None:
        if isinstance(action, Jump):
            return lambda dice: attempt_jump(view.craft[action.name].charge, dice, view.options.overcharge_helps).result
        if isinstance(action, Roll):
            owed = next(owed for owed in rolls_owed(view) if owed.name == action.name)
            return lambda dice: "passes" if owed.check.roll(dice).passed else "fails"
        return None


REFEREE = RefereeRules()
