"""A told story as HTML that needs no kernel."""

import re
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import groupby

from rulesbook.book.examples import VERDICTS, worded
from rulesbook.core.chronicle import Roll
from rulesbook.core.errors import RulesbookError
from rulesbook.core.figures import SOURCES, Cell
from rulesbook.core.markup import Html
from rulesbook.core.tables import load_table
from rulesbook.presenter.parts import dice
from rulesbook.tabletop.nodes import Content, markup, node
from rulesbook.worked.beats import Line, Part, Picture, Words, cell_texts
from rulesbook.worked.cup import Rolled
from rulesbook.worked.transcript import Transcript

_ROWS, _COLUMNS = 1, 3  # shown on each side of the cell that was read


def _stylesheet(package: str, name: str) -> str:
    text = files(f"rulesbook.{package}").joinpath(name).read_text(encoding="utf-8")
    return " ".join(re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL).split())


_STORY = _stylesheet("presenter", "theme.css") + _stylesheet("worked", "story.css")
_RECORD = _stylesheet("presenter", "record.css")


def styled(html: str) -> str:
    """Each output carries its own styles, since a stored notebook has no other."""
    return f"<style>{_STORY}{_RECORD * ('rb-record' in html or 'rb-roll' in html)}</style>{html}"


def _tag(name: str, *body: Content, **attributes: object) -> Html:
    return markup(node(name, Html("".join(markup(part) for part in body if part)), "", **attributes))


def _rolls(rolls: Iterable[Rolled]) -> Iterator[Html]:
    for (why, is_ours), alike in groupby(rolls, lambda roll: (roll.throw.why, roll.is_ours)):
        faces = (dice(Roll(it.total, it.throw, (it.total,) * (it.throw.number == 1))) for it in alike)
        yield _tag("span", *faces, why, " (our roll)" * is_ours)


def _near(labels: tuple[object, ...], chosen: object, reach: int) -> slice:
    first = max(0, min(labels.index(chosen) - reach, len(labels) - 2 * reach - 1))
    return slice(first, first + 2 * reach + 1)


def _excerpt(read: Cell) -> Html:
    """The corner of the table in which a cell lies."""
    table = load_table(read.game, read.table)
    rows = table.rows[_near(table.rows, read.keys[: len(table.row_axes)], _ROWS)]
    columns = table.columns[_near(table.columns, read.keys[-1], _COLUMNS)] if table.column_axis else table.columns
    cells = {cell.keys: cell for cell in table}

    def figure(keys: tuple[str, ...]) -> Html:
        cell = cells.get(keys)
        mark = _tag("sup", cell.source[0], title=cell.source) if cell and cell.is_unprinted else None
        return _tag("td.rb-read" if keys == read.keys else "td", cell and cell.value, mark)

    corner = " ╲ ".join(filter(None, (", ".join(table.row_axes), table.column_axis)))
    top = _tag("tr", *(_tag("th", label) for label in (corner, *columns)))
    body = (_tag("tr", _tag("th", ", ".join(row)), *(figure(table.keys_at(row, it)) for it in columns)) for row in rows)
    return _tag("table", top, *body)


class _Page:
    def __init__(self) -> None:
        self._tables_shown: set[str] = set()
        self._cells_told: set[str] = set()

    def _cells(self, cells: Iterable[Cell]) -> Iterator[Html]:
        """Each is told once in a story."""
        for text, source in cell_texts(cells):
            if text not in self._cells_told:
                self._cells_told.add(text)
                yield _tag("span", text, title=f"This figure {SOURCES[source]}" if source else None)

    def line(self, line: Line) -> Html:
        grounds = [*_rolls(line.rolls), *self._cells(line.cells)]
        read = line.read if line.read and line.read.table not in self._tables_shown else None
        self._tables_shown |= {read.table} if read else set()
        return _tag(
            f"li.rb-step-{line.kind}" if line.kind else "li",
            line.text,
            line.rule and _tag("cite", f" [{line.rule}]"),
            _tag("div.rb-grounds", *grounds) if grounds else None,
            read and _excerpt(read),
            line.slip and _tag("div.rb-slip", _tag("b", "The book goes wrong here. "), line.slip),
        )

    def beats(self, beats: Iterable[Words | Picture | Line | Part]) -> Iterator[Html]:
        for kind, alike in groupby(beats, type):
            yield _tag({Picture: "div.rb-pictures", Line: "ul"}.get(kind, "div"), *map(self.beat, alike))

    def beat(self, beat: Words | Picture | Line | Part) -> Html:
        match beat:
            case Words():
                return _tag("p", beat.text)
            case Picture():
                return _tag("figure", beat.draw(), _tag("figcaption", beat.caption))
            case Line():
                return self.line(beat)
        asked = _tag("p.rb-asked", beat.question, beat.id and _tag("cite", f" {beat.id}"))
        return _tag("div.rb-part", asked, *self.beats(beat.beats), _answer(beat), id=beat.id or None)


def _answers(status: str, verdict: str, *named: tuple[str, str]) -> Html:
    """Answers side by side, each under its name."""
    shown = (_tag("div", _tag("small", name), *(_tag("b", it) for it in text.split("; "))) for name, text in named)
    return _tag(f"div.rb-answers.rb-{status}", *shown, _tag("p", verdict))


def _answer(part: Part) -> Html | None:
    if example := part.example:
        named = ("The book prints", example.printed), ("The engine computes", example.computed)
        return _answers(example.status, f"{VERDICTS[example.status]} {example.note}", *named)
    return None if part.computed is None else _answers("plain", "", ("The engine computes", worded(part.computed)))


def verdict_html(status: str, verdict: str, *named: tuple[str, str]) -> Html:
    return _tag("div.rb-story.rb-look", _answers(status, verdict, *named))


def story_html(title: str, tale: Transcript, stopped: RulesbookError | None = None) -> Html:
    is_printed = any(part.example for part in tale.parts)
    kind = "The book's example" if is_printed else "Our own example" if tale.is_the_books else "Your version"
    top = _tag("header", _tag("b", title), _tag("cite", f"{kind} [{tale.rule}]"))
    end = _answers("mismatch", f"The rules stop here. {stopped}") if stopped else None
    return _tag("div.rb-story.rb-look", top, *_Page().beats(tale.beats), end)
