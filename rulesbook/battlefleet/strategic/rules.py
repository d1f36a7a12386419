"""The strategic game, as the shared game loop sees it."""

from collections.abc import Callable, Hashable, Sequence

from rulesbook.battlefleet.sides import ARES, SIDES
from rulesbook.battlefleet.strategic import link, sequence
from rulesbook.battlefleet.strategic.agents import Debark, Embark
from rulesbook.battlefleet.strategic.allocation import EndOrders, Regroup, Send
from rulesbook.battlefleet.strategic.bids import Declare, Spend
from rulesbook.battlefleet.strategic.contact import Retreat, Stand, Surrender
from rulesbook.battlefleet.strategic.link import HandOver
from rulesbook.battlefleet.strategic.logistics import AssignCatapult, Build, EndLogistics, Service, SiteBase
from rulesbook.battlefleet.strategic.opening import AcceptSetup, Defect, Dispatch, Post
from rulesbook.battlefleet.strategic.politics import Assassinate
from rulesbook.battlefleet.strategic.rolls import assassination_roll, roll_at_hand
from rulesbook.battlefleet.strategic.rounds import SpreadLosses, TakeLoss
from rulesbook.battlefleet.strategic.sequence import Begin
from rulesbook.battlefleet.strategic.setup import WarOptions, WarSetup
from rulesbook.battlefleet.strategic.standard import standard
from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.supply import Load, Transfer
from rulesbook.battlefleet.strategic.truces import AcceptTruce, BreakTruce, ChooseSite, KeepTruce
from rulesbook.battlefleet.strategic.view import WarView, seen_by
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.events import Log
from rulesbook.core.old_rules import Rules, Step
from rulesbook.core.state import Outcome


class StrategicRules(Rules[WarSetup, WarOptions, War]):
    game = "battlefleet"
    name = "strategic"
    sequence_rule = "5.2"
    sequence = (
        Step("A. Ship Movement", "8.31", "Every Task Force in transit moves one box closer."),
        Step("B. Ship Transit Allocation", "8.43", "Secretly set courses, a track at a time. Move agents."),
        Step("C. Combat", "9.2", "From the Sun outward: withdraw, surrender or fight. Captures move morale."),
        Step("D. Political Interaction", "11.31", "Take Political Points. Roll for Earth's morale, then Mars's."),
        Step("E. Logistics and Maintenance", "15.1", "Advance production, take income, resupply, service and build."),
        Step("F. Planetary Movement", "7.21", "Every world moves one Position counter-clockwise."),
    )
    setup_type = WarSetup
    options_type = WarOptions
    state_type = War
    action_types = (
        *(Begin, AcceptSetup, Dispatch, Post, Defect),
        *(KeepTruce, BreakTruce, Send, Regroup, Embark, Debark, EndOrders),
        *(Stand, Retreat, Surrender, SpreadLosses, TakeLoss, HandOver, *TACTICAL.action_types),
        *(Declare, Spend, Assassinate, AcceptTruce, ChooseSite),
        *(AssignCatapult, SiteBase, Service, Build, Load, Transfer, EndLogistics),
    )

    def __init__(self) -> None:
        self.scenarios = {"war": WarSetup(), "war-tactical": WarSetup(tactical=True)}
        self.opponents = {"standard": standard}

    def sides(self, setup: WarSetup) -> tuple[str, ...]:
        return SIDES

    def start(self, setup: WarSetup, options: WarOptions) -> War:
        return sequence.start(setup, options)

    def to_act(self, state: War) -> str | None:
        return state.to_act

    def stage(self, state: War) -> str:
        if state.battle:
            return f"Turn {state.turn}, {state.battle.title}: Tactical {TACTICAL.stage(state.battle)}"
        phase = "war over" if state.outcome else sequence.PHASE_TITLES[state.phase]
        return phase if state.phase == "setup" else f"Turn {state.turn}, {phase}"

    def prompt(self, state: War) -> str:
        return sequence.STAGES[state.job.name].prompt(state)

    def actions(self, state: War) -> Sequence[Action]:
        return sequence.STAGES[state.job.name].actions(state)

    def apply(self, state: War, action: Action, dice: Dice, log: Log) -> None:
        sequence.play(state, action, dice, log)

    def view(self, state: War, side: str) -> WarView:
        return seen_by(state, side)

    def outcome(self, state: War) -> Outcome | None:
        return state.outcome

    def deputy(self, state: War) -> Action | None:
        return link.deputy(state)

    def forecast(self, view: WarView, action: Action) -> Callable[[Dice], Hashable] | None:
        if view.battle:
            return TACTICAL.forecast(view.battle, action)
        if isinstance(action, Assassinate) and action.agent:
            return lambda dice: assassination_roll(view.viewer, dice).result
        if not isinstance(action, Spend):
            return None
        rival = len(view.spenders) - 1  # the least that it can be spending [11.33]
        ares, martians = (action.points, rival) if view.viewer == ARES else (rival, action.points)
        return lambda dice: roll_at_hand(view, dice, ares, martians).result


STRATEGIC = StrategicRules()
