"""A position as pieces and marks."""

from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property

from rulesbook.ftcamp.boards import silhouettes
from rulesbook.ftcamp.boards.scenery import SCROLL, TERRAIN, along_rim, given_up, middle_of
from rulesbook.ftcamp.boards.tracker import remarks
from rulesbook.ftcamp.entries import EntryPoints, EntryZones
from rulesbook.ftcamp.movement import destination
from rulesbook.ftcamp.state import CHASED, CHASING, DESTROYED, OVERSHOT, Battle, Craft, Force
from rulesbook.ftcamp.surface import ZONE_DEPTH, Point, Stretch, ahead, course_to
from rulesbook.ftcamp.terrain import Feature
from rulesbook.ftcamp.victory import scores
from rulesbook.tabletop import Disc, Line, Patch, Piece, Shape, Text
from rulesbook.tabletop.colours import NEUTRAL, on_dark

HOUR = 30  # degrees
_AWAY = {OVERSHOT: "back on turn {}", CHASED: "fleeing", CHASING: "in pursuit"}


class Plan:
    """A group that is yet to arrive is a piece too. A ship may have its name, so the two are told apart by `key`."""

    def __init__(self, view: Battle, colours: Mapping[str, str]) -> None:
        self.view, self.surface = view, view.surface
        self.colours = {player: on_dark(colour) for player, colour in colours.items()}
        self._is_about_groups = view.job.step in (EntryPoints.name, EntryZones.name)

    def key(self, subject: Craft | Force) -> Hashable:
        """Its name, unless this step's orders would mean the other by that."""
        is_group = isinstance(subject, Force)
        is_shared = subject.name in self.view.forces and subject.name in (*self.view.craft, *self.view.features)
        return (subject.name,) if is_shared and is_group != self._is_about_groups else subject.name

    @cached_property
    def subjects(self) -> dict[Hashable, Craft | Force]:
        everything: list[Craft | Force] = [*self.view.forces.values(), *self.view.craft.values()]
        return {self.key(subject): subject for subject in everything}

    @cached_property
    def terrain(self) -> tuple[Feature, ...]:
        return tuple(it for it in self.view.features.values() if it.kind in TERRAIN and self.surface.holds(it.at))

    @cached_property
    def legend(self) -> list[tuple[str, str]]:
        """The players, with their Victory Points so far, and the kinds of terrain."""
        score = scores(self.view) if self.view.turn else {}
        players = [(colour, f"{p} {float(score[p]):.2f}" if p in score else p) for p, colour in self.colours.items()]
        return players + [(TERRAIN[kind], kind) for kind in dict.fromkeys(it.kind for it in self.terrain)]

    @cached_property
    def _coming(self) -> list[Force]:
        return [force for force in self.view.forces.values() if not force.has_arrived and not self.view.outcome]

    @cached_property
    def pieces(self) -> list[Piece]:
        view = self.view
        shown = [c for c in view.craft.values() if c.is_on_table or (c.status in _AWAY and not c.aboard)]
        passing = [
            Piece(name, at, silhouettes.FREIGHTER, on_dark(NEUTRAL), 3 * HOUR, name, size=0.75)
            for name, _, at in view.non_players
            if self.surface.holds(at)
        ]
        return [*passing, *filter(None, map(self.marker, self._coming)), *map(self.model, shown)]

    def model(self, craft: Craft) -> Piece:
        alliances = list(dict.fromkeys(self.view.alliances.values()))
        silhouette, size = silhouettes.model_of(craft.ship, alliances.index(self.view.alliances[craft.player]))
        away = _AWAY.get(craft.status, "").format(craft.due_back)
        told = f"{craft.player}, course {craft.course}, speed {craft.speed}, hull {craft.hull_left}"
        return Piece(
            self.key(craft),
            self.surface.nearest(craft.at),
            silhouette,
            self.colours[craft.player],
            0 if craft.is_static else craft.course * HOUR,
            f"{craft.name} ({away})" if away else craft.name,
            "jump" if craft.order == "jump" else f"FTL {craft.charge}{'+' * bool(craft.order)}" * _is_charging(craft),
            craft.hull_left / craft.ship.hull if craft.damage else None,
            size,
            is_faint=craft.is_offline or (bool(away) and craft not in self.view.fugitives),
            is_burning=2 * craft.damage >= craft.ship.hull,
            told=", ".join([told, *remarks(craft)]),
        )

    def marker(self, force: Force) -> Piece | None:
        """Where a group will come in, if the viewer knows."""
        if force.entry:
            at, course, silhouette = force.entry.at, force.entry.course, silhouettes.JUMP_POINT
        elif force.zone:
            at, silhouette = self.surface.point(force.zone.middle, ZONE_DEPTH / 2), silhouettes.INCOMING
            course = course_to(self.surface.point(force.zone.middle), at)
        else:
            return None
        colour, is_settled = self.colours[force.player], not self._is_about_groups
        return Piece(self.key(force), at, silhouette, colour, course * HOUR, force.name, size=0.8, is_faint=is_settled)

    def shares(self) -> Iterator[Shape]:
        view = self.view
        for alliance, share in view.shares.items():
            colour = self.colours[next(player for player in view.players if view.alliances[player] == alliance)]
            yield from (
                Patch([loop], colour, 0.75) for loop in along_rim(self.surface, share, -max(self.surface) / 150)
            )

    def zone(self, player: str, zone: Stretch, opacity: float = 0.2) -> Iterator[Shape]:
        """Of another player's main zone, only the midpoint is known."""
        colour = self.colours[player]
        yield from (Patch([loop], colour, opacity, colour, 0.8) for loop in along_rim(self.surface, zone, ZONE_DEPTH))
        yield Disc(self.surface.point(zone.middle), fill=colour, edge="#fff", pixels=3.5)

    def vector(self, craft: Craft) -> Line:
        """It ends where the craft will move to, and is solid once that has been reported."""
        is_reported = craft.is_steered or craft.bound_for is not None
        ends = craft.at, destination(self.view, craft)
        return Line(ends, self.colours[craft.player], 1.8, 1 if is_reported else 0.7, has_arrow=True)

    def entry_vector(self, force: Force) -> Iterator[Shape]:
        if force.entry:
            at, course, speed = force.entry
            yield Line((at, ahead(at, course, speed)), self.colours[force.player], 1.5, 0.6, has_arrow=True)

    def reach(self, craft: Craft, at: Point) -> Iterator[Shape]:
        if craft.is_armed:
            yield Disc(at, craft.ship.reach, self.colours[craft.player], 0.04, self.colours[craft.player], 0.5, True)

    @cached_property
    def marks(self) -> list[Shape]:
        view, marks = self.view, list(self.shares())
        for player, zone in view.zones.items() if not view.turn else ():
            marks += self.zone(player, zone)
        for force in view.forces.values():
            if force.zone and (force in self._coming or force.name in view.placing):
                marks += self.zone(force.player, force.zone, 0.2 if force.has_arrived else 0.07)
        for force in self._coming:
            marks += self.entry_vector(force)
        for due in view.scrolls_due[:1] if view.turn and not view.ending else ():
            marks.append(given_up(self.surface, due.edge, due.distance))
            inside = middle_of(self.surface, due.edge, self.surface.extent(due.edge) - due.distance / 2)
            marks.append(Text(inside, str(due), SCROLL))
        for craft in view.craft.values():
            if craft.is_on_table and not craft.tug and not view.outcome:
                marks.append(self.vector(craft))
            elif craft.status == DESTROYED and not craft.aboard and self.surface.holds(craft.at):
                marks.append(Text(craft.at, f"✕ {craft.name}", self.colours[craft.player], 10))
        return marks


def _is_charging(craft: Craft) -> bool:
    return bool(craft.charge or craft.order)
