"""The sequence of a battle [Sequence of Play]."""

from random import Random

from rulesbook.core import Log, Rules, Step
from rulesbook.core.dice import RollNeeded, ScriptedDice
from rulesbook.core.errors import BadInput
from rulesbook.galleons.battle.boarding import Boarding
from rulesbook.galleons.battle.casualties import PickingCasualties
from rulesbook.galleons.battle.closing import Closing
from rulesbook.galleons.battle.deployment import Deploying, Weather
from rulesbook.galleons.battle.firing import Firing, list_shots
from rulesbook.galleons.battle.initiative import Choosing, Ordering
from rulesbook.galleons.battle.movement import Moving
from rulesbook.galleons.battle.opening import new_battle
from rulesbook.galleons.battle.plotting import FlyingPlots, Plotting
from rulesbook.galleons.battle.scenarios import SCENARIOS
from rulesbook.galleons.battle.secrets import guess_secrets, seen_by
from rulesbook.galleons.battle.setup import BattleOptions, BattleSetup
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.threats import AnsweringThreat, PickingQuarry
from rulesbook.galleons.battle.torpedoes import TorpedoRun, next_to_run
from rulesbook.galleons.opponents.expert import BattleJudgement
from rulesbook.galleons.opponents.naive import naive
from rulesbook.galleons.opponents.standard import standard
from rulesbook.study.search import Expert


class BattleRules(Rules[BattleSetup, BattleOptions, Battle]):
    game = "galleons"
    name = "battle"
    sequence_rule = "Sequence of Play"
    steps = (
        *(Weather(), Deploying(), Ordering(), Plotting(), Choosing(), FlyingPlots()),
        *(Moving(), Boarding(), Firing(), Closing()),
    )
    interruptions = (PickingCasualties(), PickingQuarry(), AnsweringThreat(), TorpedoRun())
    setup_type = BattleSetup
    options_type = BattleOptions
    state_type = Battle
    scenarios = SCENARIOS

    def __init__(self) -> None:
        expert = Expert(self, BattleJudgement())
        self.opponents = {"easy": naive, "standard": standard, "expert": expert, "naive": naive}

    def sides(self, setup: BattleSetup) -> tuple[str, ...]:
        return setup.sides

    def start(self, setup: BattleSetup, options: BattleOptions) -> Battle:
        battle, dice = new_battle(setup, options), ScriptedDice(())
        try:
            if not battle.waiting:  # a position that begins in the middle of a turn
                self.step(battle).begin(battle, dice, Log(dice))
            self.play_on(battle, dice, Log(dice))
        except RollNeeded as need:
            wanted = f"it needs {need.throw} before any decision"
            raise BadInput(f"This position cannot begin at {setup.begin!r}: {wanted}.") from None
        return battle

    def step(self, battle: Battle) -> Step[Battle]:
        # An interruption is rare, and asking each is slow.
        if battle.losses or battle.threats or (battle.torpedoes and next_to_run(battle)):
            return super().step(battle)
        return self.named[battle.job.step]

    def stage(self, battle: Battle) -> str:
        step = self.named[battle.job.step]
        if battle.outcome or step.title == Ordering.title:
            return super().stage(battle)
        side = "" if isinstance(step, Weather | Deploying) else battle.order[0]
        whose = side and f"{'your' if side == 'You' else side} phase: "
        return f"Turn {battle.turn}, {whose}{step.title.lower()}"

    def view(self, battle: Battle, side: str) -> Battle:
        return seen_by(battle, side)

    def imagine(self, view: Battle, side: str, rng: Random) -> Battle:
        guess_secrets(view, side, rng)
        return view

    def restore(self, battle: Battle) -> None:
        list_shots(battle)


BATTLE = BattleRules()
