"""A worked example in a chapter."""

from typing import Any

import ipywidgets as w

from rulesbook.worked.story import Story, Telling
from rulesbook_widgets.exhibit import Exhibit, button
from rulesbook_widgets.worked.trial import Trial, told


class Worked(Exhibit):
    """Tells `story`, and raises if the engine does not give its answers. "Try it" lets the reader change it."""

    is_framed = False

    def __init__(self, story: Story) -> None:
        self.story, self._as_written = story, story.tell().checked()
        super().__init__()
        self.page, self.try_it = w.HTML(told(self._as_written)), button("Try it")
        self.trial: Trial | None = None
        tale = self._as_written.tale
        self.children: tuple[w.Widget, ...] = (self.page,)
        if story.choices or tale.cup.rolled or tale.opening:
            self.children += (w.HBox([self.try_it]),)
        self.keep(self.try_it)
        self.try_it.on_click(self._open)

    def _open(self, _: object) -> None:
        if self.trial is None:
            self.keep(*self.children)
            self.trial = Trial(self.story, self._show)
            self.trial.lay_table()
            self.children = (self.page, self.trial)

    def _show(self, telling: Telling) -> None:
        self.page.value = told(telling)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle, metadata = super()._repr_mimebundle_(**kwargs)
        return bundle | self._as_written._repr_mimebundle_(), metadata
