"""The sequence of play of a fleet battle [Sequence of Play]."""

from rulesbook.battlespace.battle import victory
from rulesbook.battlespace.battle.boarding import Boarders
from rulesbook.battlespace.battle.declaring import DeclaringPhase, find_solutions
from rulesbook.battlespace.battle.ending import EndPhase, FallingPhase
from rulesbook.battlespace.battle.escape import Lifeboats
from rulesbook.battlespace.battle.falling import note_falling
from rulesbook.battlespace.battle.ground import NuclearWeapons
from rulesbook.battlespace.battle.initiative import InitiativePhase
from rulesbook.battlespace.battle.movement_phase import MovementPhase
from rulesbook.battlespace.battle.rare_moves import RareMoves
from rulesbook.battlespace.battle.resolving import ResolvingPhase
from rulesbook.battlespace.battle.state import Battle, Options
from rulesbook.battlespace.battle.troops import Troops
from rulesbook.battlespace.operations.tasks import ShipOperations
from rulesbook.battlespace.opponents.battle.expert import BattleJudgement
from rulesbook.battlespace.opponents.battle.players import naive, standard
from rulesbook.battlespace.scenarios.deployment import start
from rulesbook.battlespace.scenarios.setup import Setup
from rulesbook.battlespace.scenarios.shipped import SCENARIOS
from rulesbook.core import Job, Log, Outcome, Rules, Step
from rulesbook.core.dice import RollNeeded, rolls
from rulesbook.core.errors import BadInput
from rulesbook.study.search import Expert

SECTIONS = (ShipOperations(), RareMoves(), Troops(), Lifeboats(), Boarders(), NuclearWeapons())


class BattleRules(Rules[Setup, Options, Battle]):
    game = "battlespace"
    name = "battle"
    sequence_rule = "Sequence of Play"
    steps = (
        InitiativePhase(),
        MovementPhase(SECTIONS),
        DeclaringPhase(SECTIONS),
        ResolvingPhase(),
        FallingPhase(),
        EndPhase(SECTIONS),
    )
    setup_type = Setup
    options_type = Options
    state_type = Battle
    scenarios = SCENARIOS
    has_secrets = False

    def __init__(self) -> None:
        self.opponents = {
            "easy": naive,
            "standard": standard,
            "expert": Expert(self, BattleJudgement()),
            "naive": naive,
        }

    def sides(self, setup: Setup) -> tuple[str, ...]:
        return tuple(force.side for force in setup.forces)

    def step(self, battle: Battle) -> Step[Battle]:
        """Nothing interrupts a fleet battle, and this is asked four times a move."""
        return self.named[battle.job.step]

    def start(self, setup: Setup, options: Options) -> Battle:
        battle, dice = start(setup, options), rolls()
        if setup.begin != InitiativePhase.name:
            battle.order, battle.job = battle.sides, Job(setup.begin)
            try:
                self.named[setup.begin].begin(battle, dice, Log(dice))
                self.play_on(battle, dice, Log(dice))
            except RollNeeded:
                battle.waiting = ()
            if battle.job.step != setup.begin or not battle.waiting:
                raise BadInput(f"This battle cannot begin at {setup.begin!r}: no unit has an order to give there.")
        return battle

    def restore(self, battle: Battle) -> None:
        if battle.job.step in (DeclaringPhase.name, ResolvingPhase.name):
            find_solutions(battle)
        if battle.job.step == FallingPhase.name and battle.gravity:
            note_falling(battle)
        super().restore(battle)

    def verdict(self, battle: Battle) -> Outcome:
        return victory.decision(battle) or victory.last_standing(victory.fighting_sides(battle))


BATTLE = BattleRules()
