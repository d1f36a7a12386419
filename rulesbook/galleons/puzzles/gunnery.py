"""Goals for which guns bear, and for the shots that are taken."""

from collections.abc import Iterator
from typing import NamedTuple

from rulesbook.core import Bar, counted
from rulesbook.galleons.battle.aspects import bears
from rulesbook.galleons.battle.gunnery import Aim, after_armour
from rulesbook.galleons.battle.ships import Gun, Ship
from rulesbook.galleons.battle.state import Battle
from rulesbook.galleons.battle.targets import RULE, Target, aim_of, look_for
from rulesbook.galleons.boards.arcs import arcs, why_not_on, working_guns
from rulesbook.galleons.boards.picture import FIRE
from rulesbook.galleons.boards.telling import place_of
from rulesbook.galleons.puzzles.positions import gone, ring
from rulesbook.galleons.weapons import HALE, figure
from rulesbook.tabletop import Line, Shape, Text
from rulesbook.tabletop.goals import Goal, Play


def _needing(weapon: str, sights: Aim) -> str:
    return f"{weapon} needs {sights.lowest}: {sights}."


def _shortfall(battle: Battle, ship: Ship, gun: Gun, seen: Target | Bar, needs: int) -> Bar | None:
    """Why the gun has no shot that hits on `needs`. With none given, any shot will do."""
    if isinstance(seen, Bar):
        return seen
    if bar := why_not_on(battle, ship, gun, seen):
        return Bar(bar.rule, "{}: {}", gun.weapon, bar.reason)
    if needs and gun.weapon == HALE:
        return Bar("Hale Rocket Batteries", "Rockets make no roll to hit, and do not count.")
    if needs and (sights := aim_of(ship, gun.weapon, seen, "")).lowest > needs:
        return Bar(RULE, "The {}", _needing(gun.weapon, sights))
    return None


class BringToBear(Goal[Battle]):
    """So many `guns`, perhaps of one `weapon`, could fire at a ship or a city hex, and hit on `needs`."""

    ship: str
    target: str
    guns: int = 1
    needs: int = 0
    weapon: str = ""

    def miss(self, play: Play[Battle]) -> Bar | None:
        if bar := gone(play.now, self.ship, self.target):
            return bar
        ship = play.now.units[self.ship]
        seen, guns = look_for(play.now, ship, self.target), working_guns(ship)
        if isinstance(seen, Target):  # those that point her way have the most to teach
            guns.sort(key=lambda it: not bears(it.arcs, seen.angle))
        found = [_shortfall(play.now, ship, it, seen, self.needs) for it in guns if self.weapon in ("", it.weapon)]
        if (count := found.count(None)) >= self.guns:
            return None
        bar = next((bar for bar in found if bar), Bar(RULE, "She has too few guns that can fire."))
        told = "You have {} of the {} guns wanted. {}"
        return Bar(bar.rule, told, count, self.guns, bar.reason) if self.guns > 1 else bar

    def marks(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        return ring(play.now, self.target)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        if unit := play.now.units.get(self.ship):
            yield from arcs(unit, is_named=True, around=play.now.units.values())


class KeepClear(Goal[Battle]):
    """No enemy gun could fire at her or, if `needs` is given, hit her on that roll."""

    ship: str
    needs: int = 0

    def _dangers(self, battle: Battle) -> Iterator[tuple[Ship, str]]:
        for enemy in battle.enemies(battle.units[self.ship].team):
            seen = look_for(battle, enemy, self.ship)
            for gun in working_guns(enemy):
                if isinstance(seen, Target) and not _shortfall(battle, enemy, gun, seen, self.needs):
                    is_aimed = gun.weapon != HALE
                    yield enemy, _needing(gun.weapon, aim_of(enemy, gun.weapon, seen, "")) if is_aimed else "rockets."

    def miss(self, play: Play[Battle]) -> Bar | None:
        if bar := gone(play.now, self.ship):
            return bar
        told = "{} can fire at {}. Her {}"
        return next((Bar(RULE, told, foe.name, self.ship, shot) for foe, shot in self._dangers(play.now)), None)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        if unit := play.now.units.get(self.ship):
            enemy, _ = next(self._dangers(play.now))
            yield from arcs(enemy, is_named=True, around=play.now.units.values())
            yield Line([enemy.hex.centre, unit.hex.centre], FIRE, 2, is_dashed=True, has_arrow=True)


class _Shot(NamedTuple):
    by: str
    at: str
    weapon: str
    sights: Aim


class _Firing(Goal[Battle]):
    """So many `guns` are fired, with no fault."""

    guns: int

    def fault(self, battle: Battle, shot: _Shot) -> Bar | None:
        raise NotImplementedError

    def _shots(self, play: Play[Battle]) -> Iterator[tuple[_Shot, Bar | None]]:
        for event in play.events:
            if event.kind == "shot" and (shows := event.shows):
                for sights in (part for part in event.parts if isinstance(part, Aim)):
                    shot = _Shot(shows["by"], shows["at"], shows["weapon"], sights)
                    yield shot, self.fault(play.start, shot)

    def miss(self, play: Play[Battle]) -> Bar | None:
        faults = [fault for _, fault in self._shots(play)]
        if faults.count(None) >= self.guns:
            return None
        too_few = Bar(RULE, "You fired {}, and the goal asks for {}.", counted(len(faults), "gun"), self.guns)
        return next((fault for fault in faults if fault), too_few)

    def blame(self, play: Play[Battle], pane: str) -> Iterator[Shape]:
        for shot in [shot for shot, fault in self._shots(play) if fault][:1]:
            if (start := place_of(play.now, shot.by)) and (end := place_of(play.now, shot.at)):
                (x, y), (far_x, far_y) = start.centre, end.centre
                yield Line([start.centre, end.centre], FIRE, 2, is_dashed=True, has_arrow=True)
                yield Text(((x + far_x) / 2, (y + far_y) / 2), shot.weapon, FIRE, is_bold=True)


class Shoot(_Firing):
    """Each hits on `needs`."""

    needs: int

    def fault(self, battle: Battle, shot: _Shot) -> Bar | None:
        told = _needing(shot.weapon, shot.sights)
        return Bar(RULE, "Against {}, the {}", shot.at, told) if shot.sights.lowest > self.needs else None


class Pierce(_Firing):
    """Each would do its full damage to the hull."""

    def fault(self, battle: Battle, shot: _Shot) -> Bar | None:
        pen, armour = figure(shot.weapon, "Pen"), battle.units[shot.at].design.armour
        if (share := after_armour(1, pen, armour)) == 1:
            return None
        told = "The {} has Pen {} and {} has armour {}, which {} its damage."
        return Bar("Armor and Penetration", told, shot.weapon, pen, shot.at, armour, "halves" if share else "stops")
