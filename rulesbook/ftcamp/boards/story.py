"""What an after-action report tells of a battle."""

from rulesbook.core.events import Event
from rulesbook.ftcamp.boards.words import headline
from rulesbook.tabletop import Pane
from rulesbook.tabletop.stories import Story


class BattleStory(Story):
    picture = 460, 360
    kinds = ("damage", "destroyed", "jump", "entry")
    rules = ("1.4", "3.1.1", "3.1.3", "3.2", "4.1")

    def tidied(self, pane: Pane) -> Pane:
        """At this size the badges would hide the ships."""
        return pane._replace(pieces=[piece._replace(badge="") for piece in pane.pieces])

    def line(self, event: Event) -> str:
        if event.kind in ("arrival", "readiness"):
            return headline(event) if event.shows and event.shows["passed"] else ""
        return super().line(event)


STORIES = {"battle": BattleStory()}
