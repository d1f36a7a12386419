"""Goals for what is done at close quarters. Each judges the attempt, and not whether the die favoured it."""

from collections.abc import Iterator

from rulesbook.core import Bar, Total, counted
from rulesbook.core.events import Event
from rulesbook.galleons.battle.allowances import evasion_cost, towing_speed
from rulesbook.galleons.battle.bombing import RULES as RACKS
from rulesbook.galleons.battle.contact import RAMMING, ram_number
from rulesbook.galleons.battle.initiative import Declare
from rulesbook.galleons.battle.mines import DROGUES, SetDrogues
from rulesbook.galleons.battle.prizes import RULE as BOARDING
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.torpedoes import RULE as TORPEDOES
from rulesbook.galleons.puzzles.positions import ring
from rulesbook.tabletop import Shape
from rulesbook.tabletop.goals import Goal, Play


def _blows(play: Play[Battle], kind: str) -> list[tuple[str, Event]]:
    """The events of a kind, each with its target."""
    return [(event.shows["at"], event) for event in play.events if event.kind == kind and event.shows]


class _Against(Goal[Battle]):
    """With no `target`, the choice of one is the puzzle."""

    target: str = ""

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        return ring(play.now, self.target)


class Ram(_Against):
    """The first ram would strike on `needs` or less, even if its target evaded."""

    needs: int = 0

    def miss(self, play: Play[Battle]) -> Bar | None:
        if not (rams := _blows(play, "ram")):
            if any(isinstance(order, Declare) and order.intent == "ram" for order in play.orders):
                return Bar(RAMMING, "No ship that was set to ram came into an enemy's hex at the enemy's level.")
            return Bar(RAMMING, "A ram must be declared in the Initiative Phase, and you declared none.")
        ship = play.start.units[rams[0][0]]
        if self.target not in ("", ship.name):
            return Bar(RAMMING, "You rammed {}, and not {}.", ship.name, self.target)
        number, told = ram_number(evasion_cost(ship.speed)), "If {} evades, you hit only on {} or less ({})."
        return Bar(RAMMING, told, ship.name, number.value, number) if number.value < self.needs else None


class MakeFast(_Against):
    """A friend who could tow her at `speed` has grappled her."""

    speed: int = 1

    def miss(self, play: Play[Battle]) -> Bar | None:
        hulk = play.now.find(self.target)
        if not hulk.lashed:
            return Bar("Towing", "Nobody has made fast to {}. That takes a ship in her hex, at her level.", hulk.name)
        tug = max(map(play.now.find, hulk.lashed), key=lambda it: towing_speed(it.speed, it.size, hulk.size))
        speed = towing_speed(tug.speed, tug.size, hulk.size)
        told = "{} would tow at speed {}: half of {}, less {} ÷ {} rounded down for the weight."
        return Bar("Towing", told, tug.name, speed, tug.speed, hulk.size, tug.size) if speed < self.speed else None


class Cross(_Against):
    """So many `men` get onto an enemy's deck."""

    men: int = 1

    def miss(self, play: Play[Battle]) -> Bar | None:
        crossings = [event.shows for at, event in _blows(play, "boarding") if self.target in ("", at)]
        if not (men := sum(shows["hits"] for shows in crossings if shows)):
            return Bar(BOARDING, "Nobody crossed. A party must be formed, be in her hex at her level, and be sent.")
        told = "Only {} crossed, and you need {}."
        return Bar(BOARDING, told, counted(men, "man", "men"), self.men) if men < self.men else None


class Torpedo(_Against):
    """She is the first ship that a torpedo meets."""

    def miss(self, play: Play[Battle]) -> Bar | None:
        if not play.now.launched:
            return Bar(TORPEDOES, "No torpedo was launched.")
        if not (met := _blows(play, "torpedo")):
            return Bar(TORPEDOES, "It met nobody. It runs dead ahead, and finds ships at its level or one below.")
        return Bar(TORPEDOES, "{} was in its way.", met[0][0]) if met[0][0] != self.target else None


class DropOn(_Against):
    """A rack of this `store` falls on her, with at least this `modifier` to its die."""

    store: str = "bombs"
    modifier: int = 0

    def miss(self, play: Play[Battle]) -> Bar | None:
        rule = RACKS[self.store]
        drops = (event for at, event in _blows(play, "drop") if at == self.target and event.rule == rule)
        totals = [part for event in drops for part in event.parts if isinstance(part, Total)]
        if not totals:
            return Bar(rule, "Nothing fell on {}. Stop over it, ready a rack, and then fly on.", self.target)
        best = max(totals, key=lambda total: total.value)
        told = "The die lost {} in all ({}), and you may lose {} at most."
        return Bar(rule, told, -best.value, best, -self.modifier) if best.value < self.modifier else None


class Trail(_Against):
    """A drogue is rolled for. She must be the only other ship."""

    def miss(self, play: Play[Battle]) -> Bar | None:
        if any(event.rule == DROGUES and event.rolls for event in play.events):
            return None
        if not any(isinstance(order, SetDrogues) for order in play.orders):
            return Bar(DROGUES, "The drogue is still stowed. It is lowered in the Initiative Phase.")
        return Bar(DROGUES, "The drogue never touched {}. You must be in her hex, just one level up.", self.target)
