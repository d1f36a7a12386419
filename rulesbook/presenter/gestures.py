"""What the page reports, and the cues that answer it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, runtime_checkable

from rulesbook.core.plain_data import from_data
from rulesbook.tabletop.nodes import Node, changes


@dataclass(frozen=True)
class Gesture:
    """`x` and `y` are pixels in `pane`. `piece`, `place`, `do` and `value` are `data-` attributes under the pointer.

    A "camera" gesture multiplies each pixel by `zoom`, and then shifts it by `x` and `y`.
    """

    kind: Literal["hello", "size", "camera", "point", "click", "drag", "escape"]
    moment: str = ""  # of the frame that it was aimed at
    pane: str = ""
    x: float = 0
    y: float = 0
    piece: str = ""
    place: str = ""
    do: str = ""
    value: str = ""
    zoom: float = 1
    sizes: dict[str, tuple[int, int]] = field(default_factory=dict)
    has_webgl: bool = True


class Cue(NamedTuple):
    """A page, and for how many milliseconds it stays before the next.

    `solid` gives the 3D view as JSON, if one is showing. It is called only once the page has been sent.
    """

    page: Node
    pause: int = 0
    solid: Callable[[], str] | None = None


class Answerer(Protocol):
    def answer(self, gesture: Gesture) -> Iterator[Cue]: ...


@runtime_checkable
class Worker(Protocol):
    """An answerer that may have long work in hand, which it does a slice at a time."""

    @property
    def is_busy(self) -> bool: ...

    def work(self) -> Iterator[Cue]: ...


class Wire:
    """Between a presenter and a page: messages in, and out only what has changed.

    While the presenter is busy, each answer ends with a ticket, which the page sends straight back for the next slice
    of work. Gestures get their turn in between, on any host. A ticket is good once, however many copies come back.
    """

    def __init__(self) -> None:
        self._shown: Node | None = None
        self._solid = ""
        self._ticket = 0

    def answer(self, presenter: Answerer, message: dict[str, Any]) -> Iterator[dict[str, Any]]:
        """The last page names the gesture, which tells the page that it may send another of that kind."""
        if "ticket" in message:
            if message["ticket"] == self._ticket and isinstance(presenter, Worker):
                self._ticket += 1
                yield from self.show(presenter, presenter.work())
            return
        gesture = from_data(Gesture, message, "The gesture")
        if gesture.kind == "hello":
            self._shown, self._solid = None, ""
        yield from self.show(presenter, presenter.answer(gesture), gesture.kind)

    def show(self, presenter: Answerer, cues: Iterable[Cue], answers: str = "") -> Iterator[dict[str, Any]]:
        for cue in cues:
            yield from self._tell(cue, "" if cue.pause else answers)
        if isinstance(presenter, Worker) and presenter.is_busy:
            yield {"ticket": self._ticket}

    def _tell(self, cue: Cue, answers: str) -> Iterator[dict[str, Any]]:
        change, self._shown = changes(self._shown, cue.page), cue.page
        yield {"change": change, "pause": cue.pause, "answers": answers}
        if (solid := cue.solid() if cue.solid else "") != self._solid:
            self._solid = solid
            yield {"solid": solid}
