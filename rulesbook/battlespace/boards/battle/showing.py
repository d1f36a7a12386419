"""How a fleet battle looks, and how it is told. `board.py` adds the gestures."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property, partial

from rulesbook.battlespace.battle import hanging_back, victory
from rulesbook.battlespace.battle.state import Battle, Unit
from rulesbook.battlespace.boards.battle import cards
from rulesbook.battlespace.boards.battle.picture import MARINES
from rulesbook.battlespace.boards.battle.scenery import at
from rulesbook.battlespace.boards.sheet import sheet
from rulesbook.battlespace.operations.homecoming import after_battle, survivors
from rulesbook.battlespace.operations.ledger_file import LEDGER_FILE
from rulesbook.core import counted
from rulesbook.core.events import Event
from rulesbook.tabletop import Board, Handover, Point, Shape, Shot
from rulesbook.tabletop.svg import sheets_html


class Showing(Board[Battle]):
    @cached_property
    def everyone(self) -> dict[str, Unit]:
        return self.view.everyone

    @cached_property
    def names(self) -> Mapping[str, Hashable]:
        return {name: name for name in self.everyone}

    def colour_of(self, piece: str) -> str:
        return self.colours[self.everyone[piece].side] if piece in self.everyone else ""

    def _at(self, name: object) -> Point:
        return at(self.view, self.everyone[str(name)].hex)

    def effects(self, event: Event, pane: str) -> Sequence[Shape]:
        shows = event.shows or {}
        if event.kind in ("shot", "strike") and {shows["by"], shows["at"]} <= set(self.everyone):
            return [Shot(self._at(shows["by"]), self._at(shows["at"]), shows["hit"], "Hit" if shows["hit"] else "Miss")]
        if event.kind == "boarding":
            return [Shot(self._at(event.parts[0]), self._at(event.parts[1]), True, "Boarded", MARINES)]
        if event.kind == "wreck" and str(event.parts[0]) in self.everyone:
            return [Shot(self._at(event.parts[0]), self._at(event.parts[0]), True, "Lost")]
        return ()

    def headline(self, event: Event) -> str:
        return cards.headline(event)

    def has_sheet(self, piece: str) -> bool:
        return piece in self.everyone

    def sheet(self, piece: str) -> str:
        return sheets_html([sheet(self.everyone[piece].sheet)]) if piece in self.everyone else ""

    def roster(self) -> Sequence[tuple[Hashable, str, str]]:
        view = self.view
        own = [unit for unit in view.units.values() if unit.side == self.side and unit.place != "aboard"]
        due = dict.fromkeys(view.queue[1:], "to come") | dict.fromkeys(view.in_hand, "now")
        return [(unit.name, unit.name, due.get(unit.name, "")) for unit in own] if len(own) > 1 else ()

    def warnings(self) -> Sequence[str]:
        view = self.view
        if view.outcome:
            return ()
        told = list(cards.helplessness(view, self.side))
        lag = view.hung_back.get(self.side, 0) - min(view.hung_back.get(side, 0) for side in view.sides)
        if lag >= hanging_back.MARGIN - 1:
            more = f"You have hung back {counted(lag, 'turn')} more than the enemy"
            told.append(f"{more}. At {hanging_back.MARGIN} or more, you lose when time runs out.")
        return told

    def goal(self) -> str:
        return victory.briefing(self.view)

    def forces(self) -> Mapping[str, Sequence[str]]:
        def named(unit: Unit) -> str:
            kind = unit.craft.design.name
            if unit.craft.fighters:
                return f"{unit.name} ({counted(unit.craft.fighters, 'fighter')})"
            return kind if unit.place == "aboard" or kind == unit.name else f"{unit.name} ({kind})"

        units = self.view.units.values()
        return {side: [named(unit) for unit in units if unit.side == side] for side in self.sides}

    def losses(self) -> Mapping[str, Sequence[str]]:
        gone = [gone for gone in self.view.departures if gone.how != victory.JUMPED]
        return {
            side: [f"{it.unit} ({it.how.removeprefix('is ')})" for it in gone if it.unit.side == side]
            for side in self.sides
        }

    def handovers(self) -> Sequence[Handover]:
        to_the_yard = Handover("To the repair ledger", LEDGER_FILE.name, partial(after_battle, side=self.side))
        return [to_the_yard] if survivors(self.view) else ()
