"""The tactical game, as the shared game loop sees it."""

from collections.abc import Callable, Hashable, Sequence

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.tactical import sequence, victory
from rulesbook.battlefleet.tactical.combat import Detonate, Fire
from rulesbook.battlefleet.tactical.damage import effect
from rulesbook.battlefleet.tactical.lasers import fire_laser, firing_range, firing_strength, laser_ratings
from rulesbook.battlefleet.tactical.missiles import detonate
from rulesbook.battlefleet.tactical.naive import naive
from rulesbook.battlefleet.tactical.orders import ORDERS
from rulesbook.battlefleet.tactical.scenarios import SCENARIOS
from rulesbook.battlefleet.tactical.setup import BattleOptions, BattleSetup
from rulesbook.battlefleet.tactical.standard import standard
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.events import Log
from rulesbook.core.rules import Outcome, Rules, Step


class TacticalRules(Rules[BattleSetup, BattleOptions, Battle]):
    game = "battlefleet"
    name = "tactical"
    sequence_rule = "17.0"
    sequence = (
        Step("A. Withdrawal", "19.22", "Secretly note ships to leave; each must be over 9 cubes from every enemy."),
        Step("B. Missile Burn and Movement", "22.35", "Take turns: a missile coasts, then steers up to 6 cubes."),
        Step("C. Joint Burn", "20.32", "Secretly change velocities, up to each ship's Burn Capacity."),
        Step("D. Missile and Fighter Salvo", "22.14", "Launch, up to each ship's Launch Capacity."),
        Step("E. Combat", "21.32", "Form Fire Groups, roll for the lead, then take turns to fire or detonate."),
        Step("F. Repair", "24.12", "Rub out marks, up to each ship's Repair Capacity."),
        Step("G. Joint Movement", "20.42", "Move every ship and new missile by its velocity."),
    )
    setup_type = BattleSetup
    options_type = BattleOptions
    state_type = Battle
    action_types = ORDERS
    scenarios = SCENARIOS

    def __init__(self) -> None:
        self.opponents = {"standard": standard, "naive": naive}

    def sides(self, setup: BattleSetup) -> tuple[str, ...]:
        return SIDES

    def start(self, setup: BattleSetup, options: BattleOptions) -> Battle:
        return sequence.start(setup, options)

    def to_act(self, state: Battle) -> str | None:
        return state.to_act

    def stage(self, state: Battle) -> str:
        return f"Turn {state.turn}, {sequence.PHASES[state.phase].title if state.waiting else 'battle over'}"

    def prompt(self, state: Battle) -> str:
        return sequence.PHASES[state.phase].prompt(state)

    def actions(self, state: Battle) -> Sequence[Action]:
        return sequence.PHASES[state.phase].actions(state)

    def apply(self, state: Battle, action: Action, dice: Dice, log: Log) -> None:
        sequence.play(state, action, dice, log)

    def view(self, state: Battle, side: str) -> Battle:
        return state.seen_by(side)

    def outcome(self, state: Battle) -> Outcome | None:
        return None if state.waiting else victory.outcome(state)

    def gamble(self, view: Battle, action: Action) -> Callable[[Dice], Hashable] | None:
        if isinstance(action, Detonate):
            return lambda dice: effect(view.ships[action.target], detonate(dice).value)
        if isinstance(action, Fire):
            ships, target = [view.ships[number] for number in action.ships], view.target(action.target, "21.33")
            strength, reach = firing_strength(ships), firing_range(ships, target).value

            def shot(dice: Dice) -> str:
                laser_ratings(ships)  # read here, so that the odds count a borrowed strength
                return effect(target, fire_laser(strength, reach, dice).result)

            return shot
        return None


TACTICAL = TacticalRules()
