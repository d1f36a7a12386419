from dataclasses import dataclass
from random import Random

from rulesbook.ambush.battle import Battle, Firing, Screening
from rulesbook.ambush.opponents import standard
from rulesbook.core import Job, Rules


@dataclass(frozen=True)
class Setup:
    ships: tuple[str, ...]


@dataclass(frozen=True)
class Options:
    """Ambush has none."""


class AmbushRules(Rules[Setup, Options, Battle]):
    game, name, sequence_rule = "ambush", "battle", "1.1"
    steps = (Screening(), Firing())
    setup_type, options_type, state_type = Setup, Options, Battle

    def __init__(self) -> None:
        self.scenarios = {"patrol": Setup(("scout", "frigate", "cruiser")), "picket": Setup(("scout", "frigate"))}
        self.opponents = {"standard": standard}

    def sides(self, setup: Setup) -> tuple[str, ...]:
        return "Red", "Blue"

    def start(self, setup: Setup, options: Options) -> Battle:
        return Battle({"Red": setup.ships, "Blue": setup.ships}, job=Job("screen"), waiting=("Blue",))

    def view(self, battle: Battle, side: str) -> Battle:
        view = battle.copy()
        view.screened = battle.screened if side == battle.defender else None
        return view

    def imagine(self, view: Battle, side: str, rng: Random) -> Battle:
        if view.to_act == side == view.attacker:
            view.screened = rng.choice(view.fleets[view.defender])
        return view
