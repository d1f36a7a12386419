"""A move: one marked hex, with dials for the facing and for the altitude or velocity."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Any

from rulesbook.battlespace.aerobattle import ground
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import Course, altitude_level, altitude_name
from rulesbook.battlespace.aerobattle.gunnery import mounts_bearing, shot_to_hit
from rulesbook.battlespace.aerobattle.low_altitude import FlyOn, FlyTo, Stall
from rulesbook.battlespace.aerobattle.mapboard import CENTRE, attack_line
from rulesbook.battlespace.aerobattle.movement import BreakOff, Evade, Reach, reachable, thrust_for
from rulesbook.battlespace.aerobattle.space import Burn, Coast
from rulesbook.battlespace.battle.gunnery import MODIFIERS
from rulesbook.battlespace.battle.sight import ARC_EDGES
from rulesbook.battlespace.boards.aerobattle.picture import FIRE, GROUND, SKY, going
from rulesbook.battlespace.boards.aerobattle.task import Task, needs
from rulesbook.core import Action, Bar, Hex, Menu, counted
from rulesbook.core.hexes import DIRECTIONS
from rulesbook.tabletop import Bead, Button, Draft, Hand, Line, Pane, Prompt, Shape, wedge
from rulesbook.tabletop.hexes import centre, hex_spot

SAFE, STRAINED = "#2f8fd0", "#d9a013"
_POINTS = "N", "NE", "SE", "S", "SW", "NW"
_ARC_DRAWN = 4.5  # hexes; weapons reach much farther
_MOST_TOLD = 2  # enemies in a tip

End = tuple[int, int, Course]  # as in `Reach`


class Moving(Task):
    @cached_property
    def _reach(self) -> Reach:
        return reachable(self.sky, self.sky.active)

    @cached_property
    def _enemies(self) -> list[Fighter]:
        return [fighter for fighter in self.sky.flying if fighter.side != self.sky.active.side]

    @cached_property
    def _raided(self) -> Hex | None:
        """The mapboard's hex, if there is something on it to attack."""
        sky = self.sky
        return sky.board.under if sky.board and any(x.side != sky.active.side for x in sky.standing) else None

    def _order(self, place: Hex, point: str, level: Any) -> FlyTo | Burn:
        return (Burn if self.sky.in_space else FlyTo)(place, DIRECTIONS[_POINTS.index(point)], level)

    def _draft(self, place: Hex, facing: int, level: int) -> Draft:
        axis, name = ("velocity", int) if self.sky.in_space else ("altitude", altitude_name)
        ends = self._reach[place]
        axes = {"facing": _POINTS, axis: [name(each) for each in sorted({end[1] for end in ends})]}
        only = [(_POINTS[way], name(each)) for way, each, _ in ends]
        return Draft.of(Menu("Fly", partial(self._order, place), axes, only=only), _POINTS[facing], name(level))

    def dialled(self, order: Action) -> Draft:
        if not isinstance(order, FlyTo | Burn):
            return Draft(order)
        level = order.velocity if isinstance(order, Burn) else altitude_level(order.altitude)
        return self._draft(order.hex, DIRECTIONS.index(order.facing), level)

    def _level(self, hand: Hand) -> int:
        """The altitude that the player has dialled, which is kept from hex to hex."""
        return altitude_level(hand.order.altitude) if isinstance(hand.order, FlyTo) else self.sky.active.altitude

    def _ends(self, place: Hex, level: int) -> list[End]:
        """The ways to end in a hex at the altitude nearest to `level`, or in space with no thrust after the move."""
        ends = self._reach[place]
        if self.sky.in_space:
            return [end for end in ends if end[1] == end[2].velocity] or ends
        return [end for end in ends if end[1] == level] or self._ends(
            place, min((x[1] for x in ends), key=lambda x: abs(x - level))
        )

    def _cost(self, end: End) -> int:
        return thrust_for(self.sky, self.sky.active, end[1], end[2])

    def _likeliest(self, place: Hex, level: int) -> Draft:
        """Within Safe Thrust if it can be, and then with the most to shoot at, the cheapest and the best pointed."""
        sky, fighter = self.sky, self.sky.active
        marks = [self._raided] if self._raided else [enemy.hex for enemy in self._enemies]

        def worse(end: End) -> tuple[float, ...]:
            there = fighter._replace(hex=place, facing=end[0], altitude=fighter.altitude if sky.in_space else end[1])
            points = max((sum(mounts_bearing(there, enemy).values()) for enemy in self._enemies), default=0)
            off = min((abs((place.bearing(mark, end[0]) + 180) % 360 - 180) for mark in marks), default=0)
            cost = self._cost(end)
            return cost > fighter.safe_thrust, not sky.holds(place.step(end[0])), -points, cost, off

        facing, level, _ = min(self._ends(place, level), key=worse)
        return self._draft(place, facing, level)

    def order_at(self, hand: Hand, pane: str, place: Hex) -> Draft | Bar | None:
        sky, fighter = self.sky, self.sky.active
        if pane != SKY:
            return None
        if isinstance(hand.order, FlyTo | Burn) and hand.order.hex == place:
            return hand.draft
        if place in self._reach:
            return self._likeliest(place, self._level(hand))
        facing = round(fighter.hex.bearing(place) / 60) % 6
        return Draft(
            self._order(place, _POINTS[facing], fighter.velocity if sky.in_space else altitude_name(fighter.altitude))
        )

    def usual(self) -> Draft:
        """Straight on, unless that leaves the map."""
        first = self.offers.drafts[0]
        if (isinstance(first.order, Stall) or self._coasts_off(first.order)) and self._reach:
            level = self.sky.active.altitude
            place = min(self._reach, key=lambda place: min(map(self._cost, self._ends(place, level))))
            return self._likeliest(place, level)
        return first

    def opening(self) -> Draft | None:
        """At the map's edge, the turn that the blue button would make is shown."""
        usual = self.usual()
        return usual if usual.menu else None

    def _coasts_off(self, order: Action) -> bool:
        return isinstance(order, Coast) and not self.sky.holds(order.concerns(self.sky).place)

    def marked(self, pane: Pane, hand: Hand) -> Pane:
        if pane.key != SKY:
            return pane
        level, safe, spots = self._level(hand), self.sky.active.safe_thrust, []
        for place in self._reach:
            cost = self._cost(self._ends(place, level)[0])
            spots.append(hex_spot(place, SAFE if cost <= safe else STRAINED, f"{place}, {cost} thrust"))
        return pane._replace(spots=spots, legend=[(SAFE, "Safe Thrust"), (STRAINED, "overthrust")])

    def buttons(self, hand: Hand) -> Sequence[Button]:
        """For the marked hexes that a piece stands on, since a click on a piece never moves one."""
        names = {enemy.hex: f"To {enemy}" for enemy in self._enemies} | {self.sky.active.hex: "Stay here"}
        if self._raided:
            names[self._raided] = "To the mapboard"
        drawn, level = getattr(hand.order, "hex", None), self._level(hand)
        places = [place for place in names if place in self._reach and place != drawn]
        return [Button(names[place], self._likeliest(place, level), is_draft=True) for place in places]

    def _moved(self, order: Action) -> Fighter | None:
        fighter = self.sky.active
        if isinstance(order, FlyOn):
            order = order.in_full(fighter)
        elif isinstance(order, Coast) and not self._coasts_off(order):
            order = Burn(order.concerns(self.sky).place, DIRECTIONS[fighter.facing], fighter.velocity)
        return order.outcome(self.sky) if isinstance(order, FlyTo | Burn) else None

    def ghost(self, order: Any, pane: str) -> Sequence[Shape]:
        sky, moved = self.sky, self._moved(order)
        if moved is None:
            return ()
        if pane == GROUND:
            is_over = sky.board and moved.hex == sky.board.under
            return [self.picture.attack_line(moved, attack_line(CENTRE, moved.facing))] if is_over else ()
        piece, path = self.picture.fighter(moved), [*map(centre, moved.trail)]
        first, last = (30 * ARC_EDGES.number("nose", edge) for edge in ("from", "to"))
        arc = piece.heading + first, piece.heading + first + (last - first) % 360
        shapes: list[Shape] = [wedge(piece.at, *arc, _ARC_DRAWN, piece.colour)]
        for enemy in self._enemies:
            if mounts_bearing(enemy, moved):
                shapes.append(Line([centre(enemy.hex), piece.at], FIRE, 1.5, 0.9, is_dashed=True))
            if mounts_bearing(moved, enemy):
                shapes.append(Line([piece.at, centre(enemy.hex)], piece.colour, 1.2, 0.7))
        shapes.append(Line(path, piece.colour, 2.5, is_dashed=True))
        shapes += [Bead(at, str(number), piece.colour) for number, at in enumerate(path[1:-1], 1)]
        return [*shapes, *([self.picture.heading_on(moved)] if sky.in_space else ()), piece]

    def _exchanges(self, moved: Fighter) -> Iterator[str]:
        sky = self.sky
        near = sorted(self._enemies, key=lambda enemy: enemy.hex.distance(moved.hex))
        both = [(enemy, mounts_bearing(moved, enemy), mounts_bearing(enemy, moved)) for enemy in near]
        engaged = [(enemy, ours, theirs) for enemy, ours, theirs in both if ours or theirs][:_MOST_TOLD]
        for enemy, ours, theirs in engaged:
            if ours:
                yield f"{counted(len(ours), 'weapon')} on {enemy}: {needs(shot_to_hit(sky, moved, enemy))}"
            if theirs:
                yield f"{counted(len(theirs), 'shot')} from {enemy}: {needs(shot_to_hit(sky, enemy, moved))}"
        if waiting := [enemy.name for enemy, _, _ in engaged if enemy.name in sky.waiting]:
            yield f"Yet to move: {', '.join(waiting)}"
        if near and not engaged:
            yield "No weapon bears either way"

    def tip(self, order: Any) -> Sequence[str]:
        sky, fighter, moved = self.sky, self.sky.active, self._moved(order)
        if isinstance(order, Evade):
            harder, worse = MODIFIERS.number("target evading"), MODIFIERS.number("attacker evading")
            return [f"This turn, fighters need {harder} more to hit it, and it needs {worse} more. Then it moves."]
        if isinstance(order, BreakOff) or self._coasts_off(order):
            return [f"{fighter} leaves the map, and cannot come back."]
        if isinstance(order, Stall) and not fighter.frame.is_vtol:
            return ["It stays in its hex and falls a level. From NOE, that is into the ground."]
        if moved is None:
            return super().tip(order)
        lines = [
            f"{counted(len(moved.trail) - 1, 'hex', 'hexes')} for {moved.spent} of {sky.thrust_of(fighter)} thrust",
            f"Facing {_POINTS[moved.facing]}, at {going(sky, moved)}",
        ]
        if moved.is_overthrusting:
            lines.append(f"Overthrust: it needs {MODIFIERS.number('overthrust')} more to hit")
        if not sky.holds(moved.hex.step(moved.facing, moved.velocity if sky.in_space else 1)):
            lines.append("It will be heading off the map")
        if moved.hex == self._raided:
            attacks = [name for name, levels in ground.ATTACK_ALTITUDES.items() if moved.altitude in levels]
            lines.append(f"Over the mapboard. This height allows {', '.join(attacks)}")
        return [*lines, *self._exchanges(moved)]

    def prompt(self, hand: Hand) -> Prompt:
        lead = f"Fly {self.sky.active}."
        if not self._reach:
            return Prompt(lead, "No move would keep it on the map.")
        if isinstance(hand.order, FlyTo | Burn):
            return Prompt(lead, f"Set its facing and {'velocity' if self.sky.in_space else 'altitude'} on the card.")
        return Prompt(
            lead, "Pick a marked hex." + " End over the mapboard to attack it." * (self._raided in self._reach)
        )

    def verb(self, order: Any) -> str:
        match order:
            case FlyTo() | Burn():
                return "Fly here"
            case FlyOn():
                return "Fly straight on"
            case Stall():
                return "Hover" if self.sky.active.frame.is_vtol else "Stall"
            case BreakOff():
                return "Break off"
        return "Coast off the map" if self._coasts_off(order) else str(order)
