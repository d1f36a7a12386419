"""Continue, and the list of saved things."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import ipywidgets as w

from rulesbook import catalog
from rulesbook.core.errors import FileError, RulesbookError
from rulesbook.core.files import MAX_BYTES, Document, read_bytes, read_document
from rulesbook.core.keeping import Kept, describe, kept_folder, saved_work
from rulesbook.core.save_format import SAVE
from rulesbook_widgets.exhibit import button, dropdown, row, set_visible, update
from rulesbook_widgets.files.browser_copy import when_restored
from rulesbook_widgets.files.courier import Courier
from rulesbook_widgets.look.cards import styled
from rulesbook_widgets.text import notice


def words_for(kept: Kept) -> str:
    is_game = kept.kind == SAVE.name and kept.game in catalog.games()
    what = catalog.title(kept.game).full_name if is_game else kept.kind
    file = "" if kept.path.parent == kept_folder() else kept.path.name
    return " · ".join(
        filter(None, [kept.name, what, kept.stage, f"{kept.changed.day} {kept.changed:%b %Y, %H:%M}", file])
    )


@cache
def _can_go_on(kept: Kept) -> bool:
    if kept.kind != SAVE.name or kept.is_over is not None:
        return not kept.is_over
    try:  # only opening a version 1 save tells whether its game is over
        return catalog.load_bytes(read_bytes(kept.path), kept.path.name).to_act is not None
    except RulesbookError:
        return False


class Continue(w.VBox):  # type: ignore[misc]
    """A button that hands the newest unfinished thing on offer to `take`. It is hidden if there is none."""

    def __init__(self, take: Callable[[Document], None]) -> None:
        self.button, self.words, self.message = button("Continue"), styled(w.Label(), "grow"), w.HTML()
        self._line = styled(row(self.button, self.words), "offer")
        super().__init__([self._line, self.message])
        self._take = take
        self.button.on_click(lambda _: self.take(self.offered.path) if self.offered else None)
        self.offer(())

    def offer(self, things: Iterable[Kept]) -> None:
        self.offered = next(filter(_can_go_on, things), None)
        self.words.value, self.message.value = words_for(self.offered) if self.offered else "", ""
        set_visible(self._line, self.offered)

    def offer_replaced(self, left: Path | None, in_use: Path | None) -> None:
        """Offer the game that has `left` the screen. If nobody moved in that one, the earlier offer stands."""
        paths = [left, self.offered.path if self.offered else None]
        self.offer(kept for path in paths if path and path != in_use for kept in describe([path]))

    def take(self, file: Path | Document) -> None:
        self.attempt(lambda: self._take(read_document(file) if isinstance(file, Path) else file))

    def attempt(self, job: Callable[[], None]) -> None:
        try:
            job()
        except RulesbookError as error:
            self.refuse(error)

    def refuse(self, error: RulesbookError) -> None:
        self.message.value = notice(error)


class SavedList(w.VBox):  # type: ignore[misc]
    """A Continue button over a list of the reader's saved work, filtered by `wanted`."""

    def __init__(self, take: Callable[[Document], None], wanted: Callable[[Kept], bool], uploads: bool = False) -> None:
        self._wanted = wanted
        self.latest = Continue(take)
        self.list = styled(dropdown("Saved work"), "grow")
        self.open_button, self.download_button, self.delete_button = map(button, ("Open", "Download", "Delete"))
        self.confirm_button = styled(button("Yes, delete it for good"), "harm")
        self.courier = Courier(MAX_BYTES if uploads else 0, self.latest.take, self.latest.refuse)
        self._none, self._uploads = w.Label("You have no saved work here yet."), uploads
        self._for_one = row(self.open_button, self.download_button, self.delete_button, self.confirm_button)
        super().__init__([self.latest, styled(row(self._none, self.list, self._for_one, self.courier), "shelf")])
        self.list.observe(lambda _: set_visible(self.confirm_button, False), "value")
        self.open_button.on_click(lambda _: self.latest.take(self.list.value))
        self.download_button.on_click(lambda _: self.latest.attempt(self._download))
        self.delete_button.on_click(lambda _: set_visible(self.confirm_button, True))
        self.confirm_button.on_click(lambda _: self.latest.attempt(self._delete))
        self.refresh()
        when_restored(lambda: self.refresh(self._in_use))

    def refresh(self, in_use: Path | None = None) -> None:
        """Read the folder again. The file `in_use` is on the screen already, so it is not offered."""
        self._in_use = in_use
        things = [kept for kept in saved_work() if self._wanted(kept) and kept.path != in_use]
        options = [(words_for(kept), kept.path) for kept in things]
        update(self.list, options=options, index=0 if things else None)
        self.latest.offer(things)
        for part in (self.list, self._for_one):
            set_visible(part, things)
        set_visible(self._none, self._uploads and not things)
        set_visible(self.confirm_button, False)

    def _download(self) -> None:
        file = read_document(self.list.value)
        self.courier.download(file.name, file.content)

    def _delete(self) -> None:
        if self.confirm_button.layout.display == "none":
            return  # the second click of a pair must not take the next in the list
        try:
            self.list.value.unlink(missing_ok=True)
        except OSError as error:
            raise FileError(f"Cannot delete {self.list.value}: {error.strerror}.") from None
        self.refresh(self._in_use)
