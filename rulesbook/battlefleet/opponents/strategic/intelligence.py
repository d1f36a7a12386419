"""How the `standard` opponent guesses at what the enemy's markers hide."""

from rulesbook.battlefleet.sides import enemy_of
from rulesbook.battlefleet.strategic.combat import total_strength
from rulesbook.battlefleet.strategic.imagining import likely_shares
from rulesbook.battlefleet.strategic.supply import weapons
from rulesbook.battlefleet.strategic.units import STRENGTHS
from rulesbook.battlefleet.strategic.view import WarView


def base_strength(view: WarView, world: str) -> int:
    return total_strength([u for u in view.units.values() if u.kind == "Base" and u.world == world], world).value


def agents_edge(view: WarView, world: str) -> int:
    """By how much our agents there outweigh the enemy's."""
    return sum([a.power if a.side == view.viewer else -a.power for a in view.agents.values() if a.world == world])


class Estimate:
    """The enemy's whole strength is known. This shares it out among the markers."""

    def __init__(self, view: WarView) -> None:
        self.view, self.enemy = view, enemy_of(view.viewer)
        bonus = 1 if weapons(view, self.enemy) else 0
        fighting = {kind: n for kind, n in view.enemy_ships.items() if kind != "Catapult" or view.turn > 1}
        self.total = sum([count * (STRENGTHS.number(kind) + bonus) for kind, count in fighting.items()])
        self.per_ship = self.total / max(1, sum(view.enemy_ships.values()))
        weights = likely_shares(view)
        counted = {world: count * self.per_ship for world, count in view.sightings.items() if count}
        hidden, whole = self.total - sum(counted.values()), sum(weights.values())
        self._behind = counted | {marker: hidden * weight / whole for marker, weight in weights.items()}
        self._bases: dict[str, int] = {}

    def at(self, world: str, turns: int = 0) -> float:
        """The enemy's strength at `world` in that many turns, with its Bases."""
        if world not in self._bases:
            self._bases[world] = base_strength(self.view, world) if self.view.owners[world] == self.enemy else 0
        strength = self._behind.get(world, 0) + self._bases[world]
        for force in self.view.forces.values():
            if force.side == self.enemy and force.course.destination == world and force.course.box <= turns:
                strength += self._behind[force.name]
        return strength
