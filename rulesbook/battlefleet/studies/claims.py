"""Each claim of the book's notes, as a question that the engine can answer with any figures in force."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, NamedTuple

from rulesbook import battlefleet as bf
from rulesbook.battlefleet.opponents.tactical.expert import BattleJudgement
from rulesbook.battlefleet.opponents.tactical.standard import standard
from rulesbook.battlefleet.sides import ARES, MARTIANS
from rulesbook.battlefleet.strategic.units import Unit, fleet
from rulesbook.battlefleet.studies.battles import battle_odds
from rulesbook.battlefleet.studies.laser_variants import BOXES
from rulesbook.battlefleet.tactical.lasers import MAX_RANGE
from rulesbook.battlefleet.tactical.scenarios import SCENARIOS
from rulesbook.battlefleet.tactical.ships import Missile
from rulesbook.battlefleet.tactical.space import ZERO, Vector
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Action, Advice, Dice
from rulesbook.core.rules import Opponent
from rulesbook.study.exact import odds
from rulesbook.study.plan import Player
from rulesbook.study.results import Share, Study
from rulesbook.study.simulation import simulate

SAMPLE = 2  # games of each study whose lengths are stored, so that a test notices when play has changed

Answer = dict[str, dict[str, float | Share]]  # by column, then row


@dataclass
class Trial:
    """How the games for one answer are played."""

    games: int
    workers: int | None = None
    progress: bool = False
    sample: list[int] = field(default_factory=list)

    def play(self, scenario: object, players: Sequence[Player], **more: Any) -> Study:
        study = simulate(
            "battlefleet", scenario, players, self.games, 1, workers=self.workers, progress=self.progress, **more
        )
        if study.interrupted:
            raise KeyboardInterrupt  # half a study is not to be stored
        self.sample += study.rows.moves[:SAMPLE].tolist()
        return study


def _mixed_fleet(strength: int) -> tuple[Unit, ...]:
    """Catapults, transports and miners in about equal numbers, of exactly this strength."""
    mixes = [(c, t, m) for c in range(8) for t in range(8) for m in range(8) if 4 * c + 3 * t + 2 * m == strength]
    catapults, transports, miners = min(mixes, key=lambda mix: max(mix) - min(mix))
    return fleet(catapults=catapults, transports=transports, miners=miners)


def _attack_odds(trial: Trial) -> Answer:
    garrison = fleet(MARTIANS, bases=1, catapults=2, transports=1, miners=2)  # 21
    answer: Answer = {"attacker wins": {}, "attacking ships lost or badly damaged": {}}
    wins, cost = answer.values()
    for strength in (16, 19, 21, 22, 24, 26, 27, 30, 32, 37, 42):
        ships, percent = _mixed_fleet(strength), str(100 * strength // 21)
        battle = battle_odds(ships, garrison)
        wins[percent] = float(battle.win)
        cost[percent] = float(1 - battle.survivors("attacker", fit=True).mean() / len(ships))
    return answer


def _home_assault(trial: Trial) -> Answer:
    def squadrons(side: str, count: int, bases: int = 0) -> tuple[Unit, ...]:
        return fleet(side, catapults=2 * count, miners=2 * count, transports=count, bases=bases)

    return {
        f"{world} holds": {
            str(5 * home): float(1 - battle_odds(squadrons(attacker, 5), squadrons(owner, home, bases), world).win)
            for home in (5, 4, 3, 2)
        }
        for world, bases, owner, attacker in (("Mars", 2, MARTIANS, ARES), ("Earth", 6, ARES, MARTIANS))
    }


def _fire_groups(trial: Trial) -> Answer:
    def harm(strength: int) -> float:
        shots = odds(lambda dice: bf.fire_laser(strength, dice.pick(range(1, MAX_RANGE + 1)), dice).result)
        return float(shots.mean(BOXES.__getitem__))

    boxes = [harm(strength) for strength in range(13)]
    return {
        "boxes a shot": {str(strength): boxes[strength] for strength in range(3, 13)},
        "added by the last point": {str(s): boxes[s] - boxes[s - 1] for s in range(3, 13)},
    }


def _missile_defence(trial: Trial) -> Answer:
    def kills(numbers: Sequence[int], dice: Dice) -> bool:
        ships = [bf.ship(number) for number in numbers]
        missile = Missile(501, MARTIANS, Vector(dice.pick(range(1, MAX_RANGE + 1)), 0, 0), ZERO)
        shot = bf.fire_laser(bf.firing_strength(ships), bf.firing_range(ships, missile).value, dice)
        return bf.take_hit(missile, shot.result) is None

    shooters = {"a fighter": [601], "a catapult": [101], "a Fire Group of catapults": [101, 102, 103]}
    return {"destroys the missile": {name: float(odds(partial(kills, x)).chance()) for name, x in shooters.items()}}


def unsearched(view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    """`expert`'s first thought. Its search would make a study some fifty times as slow."""
    action, reason, _ = BattleJudgement().candidates(view, actions)[0]
    return Advice(action, reason)


def _ignoring_missiles(player: Opponent, view: Battle, actions: Sequence[Action], rng: Random) -> Action | Advice:
    """That player, but blind to the enemy's missiles."""
    blind = view.copy()
    blind.missiles = {number: missile for number, missile in view.missiles.items() if missile.side == view.to_act}
    return player(blind, actions, rng)


def _ordnance(player: Opponent, trial: Trial) -> Answer:
    def ares_wins(ares: Any, martians: Any, defender: Player = player) -> Share:
        forces = (bf.Force(catapults=1, transports=2, miners=3, load=load) for load in (ares, martians))
        return trial.play(bf.battle(*forces), [player, defender]).share(ARES)

    blind = partial(_ignoring_missiles, player)
    return {
        "Ares wins": {
            "neither is armed": ares_wins(None, None),
            "Ares has missiles": ares_wins("missiles", None),
            "the Martians have fighters": ares_wins(None, "fighters"),
            "missiles against fighters": ares_wins("missiles", "fighters"),
            "the same, if the Martians never shoot at missiles": ares_wins("missiles", "fighters", blind),
        }
    }


def _balance(player: Player, trial: Trial) -> Answer:
    studies = {name: trial.play(name, [player, player]) for name in SCENARIOS}
    return {
        "Ares wins": {name: study.share(ARES) for name, study in studies.items()},
        "Martians win": {name: study.share(MARTIANS) for name, study in studies.items()},
    }


def _war(player: str, trial: Trial) -> Answer:
    study = trial.play("war", [player] * 2, measure=lambda game: {"turns": game.view(ARES).turn})
    rows, turns = study.rows, (4, 8, 12, 16, 20, 24, 36)
    ends = {"over": rows.result != "undecided", "won by Ares": rows.winner == ARES}
    ends["won by the Martians"] = rows.winner == MARTIANS
    return {
        column: {str(turn): Share(int((ended & (rows.turns <= turn)).sum()), study.games) for turn in turns}
        for column, ended in ends.items()
    }


class Claim(NamedTuple):
    """`rows` heads the first column, and `variants` counts the other guesses. With no `games` the answer is exact."""

    answer: Callable[[Trial], Answer]
    rows: str
    variants: int
    games: int = 0
    players: str = "standard"
    is_chance: bool = True
    fit_fire_groups: bool = True


_UNSEARCHED = "unsearching expert"

CLAIMS = {
    "attack-odds": Claim(_attack_odds, "odds (%)", 40),
    "home-assault": Claim(_home_assault, "ships at home, of 25", 40),
    "fire-groups": Claim(_fire_groups, "Laser Strength", 40, is_chance=False, fit_fire_groups=False),
    "missile-defence": Claim(_missile_defence, "one shot by", 40),
    "ordnance": Claim(partial(_ordnance, standard), "equal fleets", 8, 200),
    "ordnance-expert": Claim(partial(_ordnance, unsearched), "equal fleets", 0, 60, _UNSEARCHED),
    "scenarios": Claim(partial(_balance, "standard"), "scenario", 6, 120),
    "scenarios-naive": Claim(partial(_balance, "naive"), "scenario", 0, 100, "naive"),
    "scenarios-expert": Claim(partial(_balance, unsearched), "scenario", 0, 80, _UNSEARCHED),
    "war": Claim(partial(_war, "standard"), "by turn", 8, 400),
    "war-expert": Claim(partial(_war, "expert"), "by turn", 0, 20, "expert"),
}
