"""The list of kept games, for a page that has no widgets."""

from collections.abc import Iterator

from rulesbook.core.keeping import Kept
from rulesbook.door.opening import kept_games, link_to_kept
from rulesbook.presenter.frame import Control
from rulesbook.presenter.gestures import Cue, Gesture
from rulesbook.presenter.parts import control
from rulesbook.tabletop.nodes import Node, node


class Shelf:
    """`trouble` is shown above the list: why a link led nowhere, say."""

    def __init__(self, trouble: str = "") -> None:
        self._trouble, self._doomed = trouble, ""

    def answer(self, gesture: Gesture) -> Iterator[Cue]:
        if gesture.kind == "click":
            for kept in kept_games():
                if gesture.do == "delete" and kept.path.stem == gesture.value == self._doomed:
                    kept.path.unlink()
            self._doomed = gesture.value if gesture.do == "doom" else ""
        rows = [self._row(kept) for kept in kept_games()]
        trouble = node("p.rb-trouble", self._trouble, role="alert") if self._trouble else None
        listed = node("ul", rows) if rows else node("p.rb-none", "None yet. Each game that you play here is kept.")
        yield Cue(node("section.rb-kept.rb-look", (trouble, node("h2", "Saved games"), listed)))

    def _row(self, kept: Kept) -> Node:
        name = kept.path.stem
        when = f"{kept.stage} · {kept.changed.day} {kept.changed:%b %Y, %H:%M}"
        parts = node("a", kept.name, href=str(link_to_kept(kept))), node("small", when)
        if name == self._doomed:  # on a line of its own, so that a second tap in the same place deletes nothing
            sure = node("div", control(Control("Yes, delete it for good", "delete", name)))
            return node("li", (*parts, control(Control("Keep it", "keep")), sure), name)
        return node("li", (*parts, control(Control("Delete", "doom", name))), name)
