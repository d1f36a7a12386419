"""What `expert` tries in a battle, and how it judges what comes of it."""

from collections.abc import Sequence
from functools import partial
from random import Random

from rulesbook.battlefleet.opponents.tactical.gunner import worth
from rulesbook.battlefleet.opponents.tactical.standard import standard
from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.tactical.burning import Burn, EndBurns
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Action, Advice
from rulesbook.study.judgement import Candidate, Judgement


def _coasting(turn: int, view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
    return Advice(EndBurns(), "") if (view.turn, view.phase) == (turn, "burn") else standard(view, actions, rng)


class BattleJudgement(Judgement[Battle]):
    scale = 15.0

    def candidates(self, view: Battle, actions: Sequence[Action]) -> Sequence[Candidate]:
        usual = Candidate(*standard(view, actions, Random(0)))
        if not isinstance(usual.action, Burn):
            return [usual]
        return [usual, Candidate(EndBurns(), "Coasting brings on a better fight.", partial(_coasting, view.turn))]

    def policy(self, view: Battle, actions: Sequence[Action], rng: Random) -> Advice:
        return standard(view, actions, rng)

    def suppose(self, world: Battle, side: str) -> None:
        """An enemy that has already noted its burns is asked for them again, afterwards."""
        if world.phase == "burn" and enemy_of(side) not in world.waiting:
            world.burns = {number: burn for number, burn in world.burns.items() if world.ships[number].side == side}
            world.waiting += (enemy_of(side),)

    def is_settled(self, start: Battle, state: Battle) -> bool:
        return state.turn > start.turn + 1

    def lead(self, state: Battle, side: str) -> float:
        return sum([worth(ship) if ship.side == side else -worth(ship) for ship in state.ships.values()])

    def effort(self, view: Battle) -> int:
        return 1000
