"""A battle with miniatures on a measured table: a plan to scale, the referee's log, and each player's secret books."""

from collections.abc import Iterator

from rulesbook.ftcamp.boards import silhouettes
from rulesbook.ftcamp.boards.battle import BattleBoard
from rulesbook.ftcamp.boards.scenery import TERRAIN
from rulesbook.ftcamp.boards.tracker import remarks
from rulesbook.ftcamp.ftl import MAX_CHARGE
from rulesbook.ftcamp.state import Craft
from rulesbook.ftcamp.surface import worded
from rulesbook.ftcamp.terrain import NON_PLAYER
from rulesbook.tabletop import Hand
from rulesbook.tabletop.forms import boxes, headed, ruled, turn_log
from rulesbook.tabletop.kit import Counter, Kit, Map
from rulesbook.tabletop.nodes import Content

_TURNS, _TURNS_ACROSS = 16, 8
_MOST_BOXES = 200
_EACH_MARKER = 6


def _line(craft: Craft) -> tuple[object, ...]:
    ship = craft.ship
    hull = boxes([""] * ship.hull, craft.damage) if ship.hull <= _MOST_BOXES else f"{craft.hull_left} of {ship.hull}"
    drive = boxes(range(1, MAX_CHARGE + 1), craft.charge) if ship.ftl else "no FTL"
    notes = [*remarks(craft), *[f"{ship.bays} bays"] * bool(ship.bays), *[f"{ship.tug} tug"] * (ship.tug != "no")]
    return ship.name, ship.group, ship.points, craft.thrust, ship.reach, hull, drive, ", ".join(notes)


class RefereeKit(Kit[BattleBoard]):
    has_secret_records = True  # a ship is its owner's secret until it arrives

    def set_up(self) -> Iterator[Content]:
        view = self.board.view
        (length, width), orbit = view.surface, f", {view.orbit} orbit" * ("system" in view.space)
        yield f"Mark out a table of {length} by {width} mu. Space: {view.space}{orbit}."
        yield "You need miniatures, a tape measure, and Full Thrust's own rules and ship diagrams."
        groups = [(it.player, it.name, it.role, it.parent, it.engage or "") for it in view.forces.values()]
        yield ruled(("Player", "Group", "Role", "Parent", "Engage Value"), groups)
        if view.on_table:
            rows = [(it.player, it.name, worded(it.at), it.course, it.speed) for it in view.on_table]
            yield ruled(("Player", "Ship", "At", "Course", "Speed"), rows)
        else:
            yield "Roll for terrain and drift, share out the edges, and choose zones. Keep secrets off the plan."
        for alliance in dict.fromkeys(view.alliances.values()):
            if len(allies := [player for player in view.players if view.alliances[player] == alliance]) > 1:
                yield f"{' and '.join(allies)} are allies, as {alliance}."

    def maps(self) -> Iterator[Map]:
        for pane in self.board.panes(Hand()):
            note = "It is to scale. Pencil in the terrain, and each alliance's share of the edge."
            yield Map("Plan of the table", pane._replace(legend=()), pane.focus, note=note)

    def counters(self) -> Iterator[Counter]:
        """Markers only, since ships' counters would tell what is to come."""
        for player in self.boards:
            groups = [it.name for it in self.board.view.forces.values() if it.player == player and not it.has_arrived]
            yield from (Counter(name, silhouettes.INCOMING, player, has_front=True) for name in groups)
        yield from (Counter(kind.capitalize(), face=kind[0].upper()) for kind in TERRAIN for _ in range(_EACH_MARKER))
        yield from (Counter(kind.capitalize(), silhouettes.FREIGHTER) for kind in NON_PLAYER for _ in range(2))
        yield from [Counter("Charging", face="FTL")] * _EACH_MARKER * len(self.boards)

    def sheets(self) -> dict[str, list[Content]]:
        view = self.board.view
        turns = [(turn,) for turn in range(1, _TURNS + 1)]
        log = ruled(
            ("Turn", "Rolls to arrive and for readiness", "Scrolls and drift", "Jumps and chases"), turns, 0, "form"
        )
        header = "Player", "Points brought", "Points left", "Enemy's losses", "Victory Points"
        score = ruled(header, [(player,) for player in view.players], style="form")
        return {"The referee's log": [log, headed("The score", score)]}

    def records(self, side: str) -> Iterator[Content]:
        view = self.boards[side].view
        own = [craft for craft in view.craft.values() if craft.player == side]
        header = "Ship", "Group", "Points", "Thrust", "Reach", "Hull", "FTL charge", "Notes"
        yield ruled(header, map(_line, own))
        groups = [
            (it.name, it.role, sum(c.ship.points for c in own if c.ship.group == it.name), it.engage or "", it.level)
            for it in view.forces.values()
            if it.player == side
        ]
        header = "Group", "Role", "Points", "Engage", "Readiness", "Zone or entry point", "Course", "Speed"
        yield headed("Groups", ruled(header, groups, style="form"))
        yield from turn_log("Orders, course and speed", [(it.name, "") for it in own], _TURNS, _TURNS_ACROSS)


KITS = {"battle": RefereeKit}
