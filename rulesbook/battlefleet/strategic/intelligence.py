"""How the `standard` opponent guesses at what the enemy's markers hide."""

from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.strategic.combat import total_strength
from rulesbook.battlefleet.strategic.supply import weapons
from rulesbook.battlefleet.strategic.units import STRENGTHS
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import ASTEROIDS, HOME

# The share of a fleet that one marker is likely to stand for.
_AT_HOME, _AT_AN_ASTEROID, _ELSEWHERE, _RAIDING, _FERRYING = 2.2, 1.5, 0.6, 2.2, 0.8


class Estimate:
    """The enemy's whole strength is known. This shares it out among the markers."""

    def __init__(self, view: WarView) -> None:
        self.view, self.enemy = view, enemy_of(view.viewer)
        bonus = bool(weapons(view, self.enemy))
        fighting = {kind: n for kind, n in view.enemy_ships.items() if kind != "Catapult" or view.turn > 1}
        self.total = sum(count * (STRENGTHS.number(kind) + bonus) for kind, count in fighting.items())
        self.per_ship = self.total / max(1, sum(view.enemy_ships.values()))
        weights = {
            world: _AT_HOME if world == HOME[self.enemy] else _AT_AN_ASTEROID if world in ASTEROIDS else _ELSEWHERE
            for world, count in view.sightings.items()
            if count is None
        }
        for force in view.forces.values():
            if force.side == self.enemy:
                weights[force.name] = _FERRYING if view.owners[force.course.destination] == self.enemy else _RAIDING
        counted = {world: count * self.per_ship for world, count in view.sightings.items() if count}
        hidden = self.total - sum(counted.values())
        self._behind = counted | {marker: hidden * weight / sum(weights.values()) for marker, weight in weights.items()}

    def at(self, world: str, turns: int = 0) -> float:
        """The enemy's strength at `world` in that many turns, with its Bases."""
        inbound = (
            self._behind[force.name]
            for force in self.view.forces.values()
            if force.side == self.enemy and force.course.destination == world and force.course.box <= turns
        )
        bases = [unit for unit in self.view.units_at(world, self.enemy) if not unit.is_ship]
        return self._behind.get(world, 0) + sum(inbound) + total_strength(bases, world).value
