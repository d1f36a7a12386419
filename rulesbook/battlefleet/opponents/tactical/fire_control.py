"""What a computer player launches, where it aims its missiles, and which shot it takes next."""

from collections import Counter
from collections.abc import Sequence
from operator import itemgetter

from rulesbook.battlefleet.opponents.tactical.gunner import PLAIN, Gunner, Harm, harm, harms
from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.tactical.combat import CeaseFire, batteries
from rulesbook.battlefleet.tactical.lasers import MAX_RANGE, Fire, firing_strength, group_bonus, ranges_to
from rulesbook.battlefleet.tactical.missiles import (
    Aim,
    Detonate,
    Steer,
    can_steer,
    in_reach,
    reach_centre,
    strikes,
    unmoved,
)
from rulesbook.battlefleet.tactical.salvos import EndSalvos, Launch, can_launch, carriers
from rulesbook.battlefleet.tactical.ships import Ship, label
from rulesbook.battlefleet.tactical.space import Vector, distances
from rulesbook.battlefleet.tactical.state import Battle
from rulesbook.core import Advice

MISSILES_A_TARGET = 4
SPREAD = 0.85  # what each missile already on a cube leaves of its attraction
FIGHTER_RANGE = MAX_RANGE + 3

_Shot = tuple[float, tuple[Ship, ...], int]  # its gain, the battery and the target
_GAIN = itemgetter(0)


def aim(view: Battle, gunner: Gunner = PLAIN) -> Advice:
    side = view.side
    missile = unmoved(view, side)[0]
    if not (targets := in_reach(view, missile)):
        return Advice(Steer(missile.number), "No enemy is in its reach.")
    aimed = Counter([other.position for other in view.missiles.values() if other.aimed and other.side == side])
    gains = [
        table.by_missile * SPREAD ** aimed.get(ship.position, 0)
        for ship, table in zip(targets, harms(targets, view.schedule, gunner), strict=True)
    ]
    best = targets[gains.index(max(gains))]
    return Advice(Aim(missile.number, best.number), f"{best} stands to lose most, given the missiles already on it.")


def _salvo(view: Battle, ships: Sequence[Ship], ahead: Sequence[Vector], each: int) -> list[int]:
    """No more than `each` missiles for every enemy in reach, or one decoy would draw them all."""
    salvo: list[int] = []
    if any(kind == "Missile" and view.ships[number].side == view.side for number, kind in view.salvos):
        return salvo
    reached: dict[Vector, int] = {}
    for ship in ships:
        if (centre := reach_centre(ship)) not in reached:
            reached[centre] = sum(map(can_steer, distances(centre, ahead)))
        salvo += [ship.number] * min(can_launch(view, ship, "Missile"), each * reached[centre] - len(salvo))
    return salvo


def _ration(view: Battle) -> int:
    """The missiles aboard, shared among all the enemy's ships."""
    ships = [ship for ship in view.mustered if ship.kind != "Fighter"]
    aboard = sum([ship.missiles for ship in ships if ship.side == view.side])
    return max(2, round(aboard / max(1, sum([ship.side != view.side for ship in ships])) - 0.3))


def launch(view: Battle, gunner: Gunner = PLAIN) -> Advice:
    loaded, enemies = carriers(view, view.side), view.fleet(enemy_of(view.side))
    # Burns are already revealed, so next turn's positions are certain.
    ahead = [ship.moved().position for ship in enemies if view.counts(ship) or (ship.can_fire and ship.is_ship)]
    if missiles := _salvo(
        view, loaded.get("Missile", ()), ahead, _ration(view) if gunner.is_thrifty else MISSILES_A_TARGET
    ):
        return Advice(Launch(tuple(missiles), "Missile"), "These missiles will have an enemy in reach next turn.")
    fighters = []
    for ship in loaded.get("Fighter", ()) if ahead else ():
        if min(distances(ship.moved().position, ahead)) <= FIGHTER_RANGE:
            fighters += [ship.number] * can_launch(view, ship, "Fighter")
    if fighters:
        return Advice(Launch(tuple(fighters), "Fighter"), "The enemy is close, and a hit could shut the launch bays.")
    return Advice(EndSalvos(), "Nothing more would find a target.")


class Sights:
    """The enemy's ships and dangerous missiles. Of several that are alike and in one cube, the first stands for all."""

    def __init__(self, view: Battle, gunner: Gunner) -> None:
        side, self.view = view.side, view
        ships = [ship for ship in view.ships.values() if ship.side != side]
        self.ships = len(ships)  # the missiles come after them
        self.numbers, self.cubes = [ship.number for ship in ships], [ship.position for ship in ships]
        self.tables: list[Harm] = harms(ships, view.schedule, gunner)
        self.threatened: list[Vector] = []  # our own cubes, where a missile is about to go off
        self._best: dict[tuple[object, ...], tuple[float, int]] = {}
        missiles = {(m.position, m.aimed): m for m in reversed(view.missiles.values()) if m.side != side}
        occupied = {ship.position for ship in view.ships.values() if ship.side == side} if missiles else ()
        for (cube, aimed), missile in missiles.items():
            if not aimed or cube in occupied:
                self.numbers.append(missile.number)
                self.cubes.append(cube)
                self.tables.append(harm(missile))
                self.threatened += [cube] * aimed

    def shot(self, ships: tuple[Ship, ...]) -> _Shot:
        """A battery's best. Its gain is 0 if it has none."""
        strength = firing_strength(ships)
        alike = (strength, *[ship.position for ship in ships])
        if alike not in self._best:
            bonuses = [group_bonus(ships, False, self.view)] * self.ships
            bonuses += [group_bonus(ships, True, self.view)] * (len(self.cubes) - self.ships)
            gains = [
                table[strength][distance - bonus if distance > bonus else 0] if distance <= MAX_RANGE else 0.0
                for table, distance, bonus in zip(self.tables, ranges_to(ships, self.cubes), bonuses, strict=True)
            ]
            gain = max(gains, default=0.0)
            self._best[alike] = gain, self.numbers[gains.index(gain)] if gains else 0
        gain, target = self._best[alike]
        return gain, ships, target


def _group_shots(sights: Sights, groups: Sequence[tuple[Ship, ...]], breadth: int) -> list[_Shot]:
    """Of the strongest groups, each one's shot, or its ships' own if they do better singly."""
    shots: list[_Shot] = []
    for ships in sorted(groups, key=lambda ships: -sum([ship.left.laser for ship in ships])):
        together, singly = sights.shot(ships), [sights.shot((ship,)) for ship in ships]
        # A group gets its fire in sooner, so it may give up a little.
        best = together if together[0] >= 0.85 * sum([shot[0] for shot in singly]) else max(singly, key=_GAIN)
        if best[0] > 0:
            shots.append(best)
            if len(shots) == breadth:
                break
    return shots


def _single_shots(sights: Sights, ships: Sequence[Ship], breadth: int) -> list[_Shot]:
    shots: list[_Shot] = []
    for ship in sorted(ships, key=lambda ship: -ship.left.laser):
        if (shot := sights.shot((ship,)))[0] > 0:
            shots.append(shot)
            if len(shots) == breadth:
                break
    return shots


def _detonation(view: Battle, gunner: Gunner) -> Advice | None:
    blasts = list(strikes(view, view.side))
    gains = [table.by_missile for table in harms([ship for _, ship in blasts], view.schedule, gunner)]
    if not gains or max(gains) <= 0:
        return None
    missile, ship = blasts[gains.index(max(gains))]
    return Advice(Detonate(missile.number, ship.number), "Set it off before it can be shot down.")


def fire(view: Battle, gunner: Gunner = PLAIN) -> Advice:
    """Take the best segment first, since the enemy fires in between."""
    if view.missiles and (advice := _detonation(view, gunner)):
        return advice
    ready, sights = batteries(view, view.side), Sights(view, gunner)
    groups = [ships for ships in ready if len(ships) > 1]
    grouped = {ship.number for ships in groups for ship in ships}
    singles = [ships[0] for ships in ready[len(groups) :]]
    # Any laser stops a missile about as well as another, so the weakest that is under one takes it on.
    guards = [ship for ship in singles if ship.position in sights.threatened]
    shots = [sights.shot((min(guards, key=lambda ship: (ship.number in grouped, ship.left.laser)),))] if guards else []
    shots += _group_shots(sights, groups, gunner.breadth)
    shots += _single_shots(sights, [ship for ship in singles if ship.number not in grouped], gunner.breadth)
    gain, ships, target = max(shots, key=_GAIN, default=(0.0, (), 0))
    if gain <= 0:
        return Advice(CeaseFire(), "Nothing in range is worth a shot.")
    order = Fire(tuple([ship.number for ship in ships]), target)
    return Advice(order, f"{label(target)} is where this shot does most harm on average.")
