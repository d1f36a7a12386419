"""Battles, as the shared game loop sees them."""

from collections.abc import Callable, Hashable, Sequence

from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.events import Log
from rulesbook.core.old_rules import Rules, Step
from rulesbook.core.state import Outcome
from rulesbook.galleons.battle import sequence
from rulesbook.galleons.battle.boarding import Board, EndBoarding
from rulesbook.galleons.battle.bombing import Drop
from rulesbook.galleons.battle.casualties import MarkOff
from rulesbook.galleons.battle.contact import Evade
from rulesbook.galleons.battle.deployment import Deploy, Place, Prepare, RollWind
from rulesbook.galleons.battle.fire import Broadside, CeaseFire, Fire, list_shots
from rulesbook.galleons.battle.forecasts import forecast
from rulesbook.galleons.battle.initiative import Attend, CastOff, Declare, MoveFirst, Ready, ShiftGun
from rulesbook.galleons.battle.landing import PickUp, PutAshore
from rulesbook.galleons.battle.mines import CutMines, SetDrogues, SetMines
from rulesbook.galleons.battle.movement import Move, NextShip, TakeBerth, Tow
from rulesbook.galleons.battle.parties import Disband, FormParty, JoinParty, Reassign, TakeWing
from rulesbook.galleons.battle.prizes import Recall, Scuttle
from rulesbook.galleons.battle.reinforcements import Reinforce
from rulesbook.galleons.battle.scenarios import SCENARIOS
from rulesbook.galleons.battle.setup import BattleOptions, BattleSetup
from rulesbook.galleons.battle.signals import Signal
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.opponents.naive import naive
from rulesbook.galleons.opponents.standard import standard

ORDERS: tuple[type[Action], ...] = (
    *(Move, NextShip, TakeBerth, Tow, Drop, Evade),
    *(Fire, Broadside, CeaseFire, MarkOff),
    *(Ready, Attend, MoveFirst, Declare, CastOff, ShiftGun, Signal, Reinforce),
    *(Reassign, FormParty, JoinParty, Disband, TakeWing, SetMines, SetDrogues, CutMines),
    *(Board, EndBoarding, Recall, Scuttle, PutAshore, PickUp),
    *(RollWind, Place, Prepare, Deploy),
)


class BattleRules(Rules[BattleSetup, BattleOptions, Battle]):
    game = "galleons"
    name = "battle"
    sequence_rule = "Sequence of Play"
    sequence = (
        Step("Orders", "Sequence of Play", "Fires grow. Shift men, form parties, set mines; note rams in secret."),
        Step("Initiative", "Ramming and Grappling", "Most rams and grapples, or else the high die, says who is first."),
        Step("Movement", "Movement", "The moving player flies each ship, and drops things as she passes."),
        Step("Fire", "Fire Combat", "Both sides fire; each weapon only once a turn."),
        Step("Boarding", "Boarding Actions", "The moving player's boarders cross and fight."),
        Step("Repairs", "Fire", "He fights fires and frees jams. Then the next player moves."),
    )
    setup_type = BattleSetup
    options_type = BattleOptions
    state_type = Battle
    action_types = ORDERS
    scenarios = SCENARIOS

    def __init__(self) -> None:
        self.opponents = {"standard": standard, "naive": naive}

    def sides(self, setup: BattleSetup) -> tuple[str, ...]:
        return setup.sides

    def start(self, setup: BattleSetup, options: BattleOptions) -> Battle:
        return sequence.start(setup, options)

    def to_act(self, state: Battle) -> str | None:
        return state.to_act

    def stage(self, state: Battle) -> str:
        return sequence.stage(state)

    def prompt(self, state: Battle) -> str:
        return sequence.prompt(state)

    def actions(self, state: Battle) -> Sequence[Action]:
        return sequence.actions(state)

    def apply(self, state: Battle, action: Action, dice: Dice, log: Log) -> None:
        sequence.play(state, action, dice, log)

    def view(self, state: Battle, side: str) -> Battle:
        return state.seen_by(side)

    def outcome(self, state: Battle) -> Outcome | None:
        return state.result

    def restore(self, state: Battle) -> None:
        list_shots(state)

    def forecast(self, view: Battle, action: Action) -> Callable[[Dice], Hashable] | None:
        return forecast(view, action)


BATTLE = BattleRules()
