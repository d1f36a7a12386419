"""How the `standard` opponent guesses at what the enemy's markers hide."""

from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.strategic.combat import total_strength
from rulesbook.battlefleet.strategic.imagining import likely_shares
from rulesbook.battlefleet.strategic.supply import weapons
from rulesbook.battlefleet.strategic.units import STRENGTHS
from rulesbook.battlefleet.strategic.view import WarView


class Estimate:
    """The enemy's whole strength is known. This shares it out among the markers."""

    def __init__(self, view: WarView) -> None:
        self.view, self.enemy = view, enemy_of(view.viewer)
        bonus = 1 if weapons(view, self.enemy) else 0
        fighting = {kind: n for kind, n in view.enemy_ships.items() if kind != "Catapult" or view.turn > 1}
        self.total = sum(count * (STRENGTHS.number(kind) + bonus) for kind, count in fighting.items())
        self.per_ship = self.total / max(1, sum(view.enemy_ships.values()))
        weights = likely_shares(view)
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
