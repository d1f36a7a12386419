"""The Tactical Sequence [17.0]."""

from functools import lru_cache
from random import Random

from rulesbook.battlefleet.opponents.tactical.expert import BattleJudgement
from rulesbook.battlefleet.opponents.tactical.naive import naive
from rulesbook.battlefleet.opponents.tactical.standard import standard
from rulesbook.battlefleet.sides import SIDES, enemy_of
from rulesbook.battlefleet.tactical import victory
from rulesbook.battlefleet.tactical.burning import BurnPhase, MovementPhase
from rulesbook.battlefleet.tactical.combat import CombatPhase
from rulesbook.battlefleet.tactical.deployment import Deploying, Entering
from rulesbook.battlefleet.tactical.formations import Grouping
from rulesbook.battlefleet.tactical.missiles import MissilePhase
from rulesbook.battlefleet.tactical.repair import RepairPhase
from rulesbook.battlefleet.tactical.salvos import SalvoPhase
from rulesbook.battlefleet.tactical.scenarios import SCENARIOS
from rulesbook.battlefleet.tactical.setup import BattleOptions, BattleSetup
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.battlefleet.tactical.withdrawal import Consenting, WithdrawalPhase
from rulesbook.core import Job, Outcome, Rules, Step
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.study.search import Expert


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
        no_group_bonus_at_missiles=options.no_group_bonus_at_missiles,
        unbroken_formations=options.unbroken_formations,
        job=Job(WithdrawalPhase.name),
        waiting=SIDES,
    )


class TacticalRules(Rules[BattleSetup, BattleOptions, Battle]):
    game = "battlefleet"
    name = "tactical"
    sequence_rule = "17.0"
    steps = (
        WithdrawalPhase(),
        Deploying(),
        Entering(),
        MissilePhase(),
        BurnPhase(),
        SalvoPhase(),
        Grouping(),
        CombatPhase(),
        RepairPhase(),
        MovementPhase(),
    )
    interruptions = (Consenting(),)
    setup_type = BattleSetup
    options_type = BattleOptions
    state_type = Battle
    scenarios = SCENARIOS

    def __init__(self) -> None:
        expert = Expert(self, BattleJudgement())
        self.opponents = {"standard": standard, "naive": naive, "easy": naive, "expert": expert}

    def sides(self, setup: BattleSetup) -> tuple[str, ...]:
        return SIDES

    def start(self, setup: BattleSetup, options: BattleOptions) -> Battle:
        return _opening(setup, options, IN_FORCE.get()).copy()

    def step(self, battle: Battle) -> Step[Battle]:
        """Asked several times a move, so it does not go through the interruptions, of which there is one."""
        return self.interruptions[0] if battle.request else self.named[battle.job.step]

    def view(self, battle: Battle, side: str) -> Battle:
        view = battle.apart()
        if not (battle.withdrawing or battle.burns or battle.salvos):
            return view
        own = {ship.number for ship in battle.mustered if ship.side == side}
        view.withdrawing = tuple(number for number in battle.withdrawing if number in own)
        view.burns = {number: change for number, change in battle.burns.items() if number in own}
        view.salvos = tuple((number, kind) for number, kind in battle.salvos if number in own)
        return view

    def imagine(self, view: Battle, side: str, rng: Random) -> Battle:
        enemy = enemy_of(side)
        if view.waiting and enemy not in view.waiting[1:]:  # it has had its say, or is having it
            self.guess_orders(view, enemy, rng)
        return view

    def verdict(self, battle: Battle) -> Outcome:
        return victory.outcome(battle)


TACTICAL = TacticalRules()
