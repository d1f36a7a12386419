"""Goals for where the men stand once the Initiative Phase is over."""

from rulesbook.core import Bar, counted
from rulesbook.galleons.battle.repairs import fire_fighters
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.tabletop.goals import Goal, Play

RULE = "Ship's Crew"


def _as_ordered(play: Play[Battle], name: str) -> Ship:
    """Her sheet as her side gave its last order, before any die could change it."""
    return [state for state in play.states if state.job.step == "orders" and state.turn == play.start.turn][-1].find(
        name
    )


class FullCrews(Goal[Battle]):
    """No gun is short of a man."""

    ship: str

    def miss(self, play: Play[Battle]) -> Bar | None:
        ship, told = _as_ordered(play, self.ship), "The {} has {} of its {} men, so it will fire less often."
        short = ((label, ship.hands(label), gun.crew) for label, gun in ship.mounted.items())
        return next((Bar(RULE, told, label, men, full) for label, men, full in short if men < full), None)


class KeepSpeed(Goal[Battle]):
    ship: str

    def miss(self, play: Play[Battle]) -> Bar | None:
        before, after = play.start.units[self.ship].speed, _as_ordered(play, self.ship).speed
        told = "A whole row of turncranks is empty, so her speed has fallen from {} to {}."
        return Bar(RULE, told, before, after) if after < before else None


class FightFire(Goal[Battle]):
    ship: str
    men: int

    def miss(self, play: Play[Battle]) -> Bar | None:
        men, told = fire_fighters(_as_ordered(play, self.ship)), "She has {} to fight the fire, and you need {}."
        return Bar("Fire", told, counted(men, "deckhand"), self.men) if men < self.men else None
