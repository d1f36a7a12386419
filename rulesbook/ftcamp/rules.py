"""The referee's sequence of play [1.6]."""

from collections.abc import Mapping
from random import Random
from typing import ClassVar

from rulesbook.core import Job, Outcome, Rules
from rulesbook.core.game import Game
from rulesbook.core.rules import Mark
from rulesbook.ftcamp import chase, combat, consent, entries, movement, orders, placing, setting_up, turn_start, victory
from rulesbook.ftcamp.arrivals import readiness_level
from rulesbook.ftcamp.decisions import Decision
from rulesbook.ftcamp.faults import check
from rulesbook.ftcamp.forces import BattleOptions, BattleSetup
from rulesbook.ftcamp.opponents.easy import easy
from rulesbook.ftcamp.opponents.expert import RefereeJudgement
from rulesbook.ftcamp.opponents.standard import standard
from rulesbook.ftcamp.scenarios import SCENARIOS
from rulesbook.ftcamp.secrecy import guess_secrets, seen_by
from rulesbook.ftcamp.sequels import line_up
from rulesbook.ftcamp.state import Battle, Force
from rulesbook.ftcamp.surface import Surface
from rulesbook.study.search import Expert


def take_defaults(game: Game, until: str) -> Game:
    """Take the first choice at every step until the stage is `until`, such as "Turn 2, orders", or the battle ends."""
    while game.to_act and game.stage != until and not game.waiting:
        game.play(game.legal_actions()[0])
    return game


class RefereeRules(Rules[BattleSetup, BattleOptions, Battle]):
    game = "ftcamp"
    name = "battle"
    sequence_rule = "1.6"
    steps = (
        setting_up.LayingTerrain(),
        setting_up.ChoosingEdge(),
        setting_up.SettingDrift(),
        setting_up.STATICS,
        placing.PlacingNonPlayers(),
        entries.EntryPoints(),
        entries.MainZones(),
        entries.EntryZones(),
        setting_up.DEPLOYMENT,
        turn_start.NEW_TURN,
        placing.Returning(),
        turn_start.Rolling(),
        victory.END,
        consent.Scrolling(),
        orders.GivingOrders(),
        movement.MOVEMENT,
        consent.Leaving(),
        combat.Combat(),
    )
    interruptions = (consent.Voting(), combat.DriveDamage(), placing.Placing(), chase.LastPursuit())
    setup_type = BattleSetup
    options_type = BattleOptions
    state_type = Battle
    scenarios = SCENARIOS
    levels: ClassVar[Mapping[str, str]] = {"expert": "No stronger here, but weighs its jumps."}
    solo_duty = "It gives its own orders, but you roll and report its shots as well as yours."

    def __init__(self) -> None:
        self.opponents = {"standard": standard, "easy": easy, "expert": Expert(self, RefereeJudgement())}

    def sides(self, setup: BattleSetup) -> tuple[str, ...]:
        check(setup)
        return tuple(setup.alliances)

    def start(self, setup: BattleSetup, options: BattleOptions) -> Battle:
        forces = {
            g.name: Force(g.name, g.player, g.role, g.engage, g.parent, readiness_level(g.activity, g.role))
            for g in setup.groups
        }
        surface, first = Surface(setup.length, setup.width), setup.groups[0].player
        job = Job(self.steps[0].name, first)
        battle = Battle(surface, setup.space, setup.orbit, options, setup.alliances, forces, job=job, waiting=(first,))
        for ship in setup.ships:
            battle.enlist(ship)
        line_up(battle, setup.ships)
        if setup.stances:
            setting_up.take_up(battle, setup.stances)
        return battle

    def title(self, battle: Battle) -> str:
        step = self.step(battle)
        return step.stage if isinstance(step, Decision) else self.last_stage

    def stage(self, battle: Battle) -> str:
        return super().stage(battle) if battle.turn else f"Set-up, {self.title(battle)}"

    def track(self, battle: Battle) -> list[Mark]:
        """The set-up's steps or a turn's, whichever is in hand, without the player aid's numbers."""
        marks = [mark for mark in super().track(battle) if mark.title.startswith("Set-up") == (not battle.turn)]
        return [mark._replace(title=mark.title.partition(". ")[2]) for mark in marks]

    def view(self, battle: Battle, side: str) -> Battle:
        return seen_by(battle, side)

    def imagine(self, view: Battle, side: str, rng: Random) -> Battle:
        guess_secrets(view, side, rng)
        return view

    def verdict(self, battle: Battle) -> Outcome | None:
        return victory.outcome(battle) if battle.ending else None


REFEREE = RefereeRules()
