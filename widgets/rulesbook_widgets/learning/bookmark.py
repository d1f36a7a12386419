"""The tick at the foot of a chapter."""

import ipywidgets as w

from rulesbook.core.errors import FileError
from rulesbook.learn import progress
from rulesbook_widgets.exhibit import Exhibit, row
from rulesbook_widgets.text import notice


class Bookmark(Exhibit):
    """`chapter` is its address, without the ending. Solving all its puzzles ticks it too."""

    is_framed = False

    def __init__(self, chapter: str) -> None:
        super().__init__()
        self.chapter, (done, trouble) = chapter, progress.read()
        told, width = "I have finished this chapter", {"width": "auto"}
        self.tick = w.Checkbox(chapter in done.chapters, description=told, indent=False, layout=width)
        self.trouble = w.HTML(notice(trouble) if trouble else "")
        self.children = (row(self.tick, self.trouble),)
        self.tick.observe(self._record, "value")

    def _record(self, _: object) -> None:
        try:
            with progress.recording() as done:
                done.finish(self.chapter, self.tick.value)
            self.trouble.value = ""
        except FileError as error:
            self.trouble.value = notice(error)

    def still_html(self) -> str:
        return "<span></span>"  # there is nothing to tick on paper
