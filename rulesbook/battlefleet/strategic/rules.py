"""The strategic game, as the sequence machine sees it."""

from random import Random

from rulesbook.battlefleet.opponents.strategic.easy import easy
from rulesbook.battlefleet.opponents.strategic.expert import WarExpert, WarJudgement
from rulesbook.battlefleet.opponents.strategic.standard import deputy, standard
from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.strategic.imagining import imagine
from rulesbook.battlefleet.strategic.opening import Deploying, eve_of_revolt
from rulesbook.battlefleet.strategic.sequence import STEPS, under_way
from rulesbook.battlefleet.strategic.setup import WarOptions, WarSetup
from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.view import WarView, seen_by
from rulesbook.battlefleet.tactical.rules import TACTICAL
from rulesbook.core import Action, Rules, Step


class StrategicRules(Rules[WarSetup, WarOptions, War]):
    game = "battlefleet"
    name = "strategic"
    sequence_rule = "5.2"
    steps = STEPS
    setup_type = WarSetup
    options_type = WarOptions
    state_type = War
    last_stage = "war over"

    def __init__(self) -> None:
        self.scenarios = {"war": WarSetup(), "war-tactical": WarSetup(tactical=True)}
        self.opponents = {"easy": easy, "standard": standard, "expert": WarExpert(self, WarJudgement())}

    def sides(self, setup: WarSetup) -> tuple[str, ...]:
        return SIDES

    def start(self, setup: WarSetup, options: WarOptions) -> War:
        if setup.situation:
            return under_way(setup.situation, setup.tactical, options)
        return eve_of_revolt(setup.tactical, options)

    def phase(self, war: War) -> Step[War]:
        # The state has to say, since bids come both in the revolt and in the Political Phase.
        return self.named[Deploying.name if war.phase == "setup" else war.phase]

    def title(self, war: War) -> str:
        return self.last_stage if war.outcome else self.phase(war).title

    def stage(self, war: War) -> str:
        if war.battle:
            return f"Turn {war.turn}, {war.battle.title}: Tactical {TACTICAL.stage(war.battle)}"
        return self.title(war) if war.phase == "setup" else super().stage(war)

    def view(self, war: War, side: str) -> WarView:
        return seen_by(war, side)

    def whole_view(self, war: War, side: str) -> WarView:
        """The map is one side's chart at a time."""
        return seen_by(war, side)

    def imagine(self, view: WarView, side: str, rng: Random) -> War:
        return imagine(view, self.step(view), rng)

    def deputy(self, war: War) -> Action | None:
        return deputy(war.battle, war.side) if war.battle and war.side in war.delegated else None


STRATEGIC = StrategicRules()
