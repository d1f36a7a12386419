"""What a move would do, as a picture and in words."""

from collections import Counter
from collections.abc import Iterator

from rulesbook.battlespace.battle import gunnery
from rulesbook.battlespace.battle.courses import can_stay_on_map, hexes_along
from rulesbook.battlespace.battle.planet import GROUND
from rulesbook.battlespace.battle.state import Battle, Solution, Unit
from rulesbook.battlespace.boards.battle.moving import Steps, outlook
from rulesbook.battlespace.boards.battle.picture import FIRE, arc_wedge, fall_mark, piece
from rulesbook.battlespace.boards.battle.scenery import arrow, at
from rulesbook.battlespace.craft.design import RANGES
from rulesbook.core import counted
from rulesbook.tabletop import Bead, Line, Shape

_MOST_NAMED = 2


def _shots(battle: Battle, unit: Unit) -> tuple[Solution, ...]:
    return gunnery.solutions(battle, unit) if gunnery.can_fire(unit) else ()


def shots_at(battle: Battle, unit: Unit) -> dict[str, Solution]:
    """By the enemy that has each."""
    foes = [other for other in battle.units.values() if other.side != unit.side]
    return {foe.name: shot for foe in foes for shot in _shots(battle, foe) if shot.target == unit.name}


class Preview:
    """The enemies are taken to be where they are now, though some may have yet to move."""

    def __init__(self, before: Battle, steps: Steps) -> None:
        self._before, self._seen = before, (seen := outlook(before, steps))
        self.spent = seen.unit.spent
        is_there = seen.unit.name in seen.battle.units
        self._ours = _shots(seen.battle, seen.unit) if is_there else ()
        self._theirs = shots_at(seen.battle, seen.unit) if is_there else {}

    def ghost(self, colour: str) -> Iterator[Shape]:
        battle, unit, _, _, below, velocity = self._seen
        end, start = at(battle, unit.hex), self._before.active
        flown = [at(battle, place) for place in hexes_along(start.hex, unit.trail[len(start.trail) :])]
        there = piece(battle, unit, colour)
        yield from arc_wedge(unit.craft.design.kind, "nose", there, 3.5)
        for name in self._theirs:
            yield Line([at(battle, battle.units[name].hex), end], FIRE, 1.2, 0.8, is_dashed=True)
        for shot in self._ours:
            yield Line([end, at(battle, battle.units[shot.target].hex)], colour, 1.2, 0.55)
        yield Line([at(battle, start.hex), *flown], colour, 2.5)
        yield from (Bead(place, str(number), colour) for number, place in enumerate(flown[:-1], 1))
        if below:
            yield from fall_mark(battle, unit.hex, below)
        onward = [at(battle, (below or unit.hex).step(unit.heading, hexes)) for hexes in (0, velocity)]
        yield Line(onward, "", 1.5, 0.8, is_dashed=True, has_arrow=True)
        yield there

    def _costs(self) -> Iterator[str]:
        battle, unit, rolls, mishaps, below, velocity = self._seen
        craft, speed = unit.craft, unit.velocity + unit.speed_change
        drag = f" ({velocity} after drag)" if velocity != speed else ""
        yield f"{unit.spent} thrust: velocity {speed}{drag}, facing {arrow(battle, unit.facing)}"
        if unit.is_overthrusting:
            penalty = gunnery.MODIFIERS.number("overthrust")
            yield f"Overthrust, past a safe {craft.safe_thrust}: {penalty:+} to hit"
        if battle.uses_fuel(unit) and unit.name in battle.units:
            yield f"Fuel left: {battle.after_burn(unit).fuel:,}"
        for (reason, number), times in Counter((reason, total.value) for reason, total in rolls).items():
            yield f"{reason}: {counted(times, 'Control Roll')} of {number}+ ({gunnery.chance_to_roll(number):.0%})"
        yield from (f"⚠ {event.text}" for event in mishaps)
        if below:
            yield f"Then it falls to hex {below}"
        yield from self._edge_ahead()

    def _edge_ahead(self) -> Iterator[str]:
        battle, unit, _, _, below, velocity = self._seen
        later = unit.but(hex=below or unit.hex, velocity=velocity, speed_change=0, spent=0)
        is_flying = unit.name in battle.units and unit.place == "flying"
        ahead = later.hex.step(later.heading, velocity)
        if is_flying and not battle.holds(ahead) and not (battle.gravity and ahead.q < GROUND):
            is_lost = not can_stay_on_map(battle, later)
            yield (
                "⚠ It cannot stay on the map next turn"
                if is_lost
                else "Next turn it must brake or turn, or leave the map"
            )

    def _bearing(self) -> Iterator[str]:
        for shot in self._ours[:_MOST_NAMED]:
            yield f"{counted(len(shot.bays), 'bay')} on {shot.target}, {RANGES[shot.band]} range"
        if not self._ours and self._seen.unit.craft.working_bays:
            yield "No bay bears on an enemy"
        names, bays = list(self._theirs), sum(len(shot.bays) for shot in self._theirs.values())
        if names:
            yield f"{counted(bays, 'bay')} on you, from {names[0] if len(names) == 1 else f'{len(names)} enemies'}"
        waiting = {*names, *(shot.target for shot in self._ours)}.intersection(self._before.queue)
        if waiting and self._before.move:
            yield f"{min(waiting)} has yet to move" if len(waiting) == 1 else f"{len(waiting)} of them have yet to move"

    def tip(self) -> list[str]:
        return [*self._costs(), *(self._bearing() if self._seen.unit.name in self._seen.battle.units else ())]
