"""The after-action report: a game told turn by turn, with pictures and losses, as one file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from importlib.resources import files
from itertools import groupby
from typing import Any, NamedTuple

from rulesbook import catalog
from rulesbook.core.errors import BadInput, unknown
from rulesbook.core.figures import using
from rulesbook.core.game import Game
from rulesbook.core.history import Seating
from rulesbook.core.markup import Html
from rulesbook.core.wording import tallied
from rulesbook.paper.ink import inked, on_white
from rulesbook.paper.pages import WIDTH, Section, document
from rulesbook.paper.turns import Past, Turn
from rulesbook.presenter.frame import Control
from rulesbook.presenter.telling import ending, house_rules_of, opening, spans
from rulesbook.tabletop import Board, Hand, Pane
from rulesbook.tabletop.colours import side_colours
from rulesbook.tabletop.forms import ruled
from rulesbook.tabletop.nodes import Content, Node, node
from rulesbook.tabletop.panes import Accents, still

MOST_PICTURES = 50  # a longer game has them for its most eventful turns
_MOST_LINES = 24
_ENLARGED = 1.12  # so that the board's smallest type prints at 7.5 points
_STYLE = files("rulesbook.paper").joinpath("report.css").read_text(encoding="utf-8")

Losses = Mapping[str, Sequence[str]]


class _Told(NamedTuple):
    turn: Turn
    board: Board[Any] | None  # as the turn ended
    lines: Sequence[str]
    losses: Losses  # the new ones

    @property
    def verdict(self) -> str:
        """Of a battle inside a war, in its last turn."""
        outcome = self.board.view.outcome if self.board and self.turn.battle and self.turn.is_final else None
        return f"{str(outcome).rpartition(' [')[0]}." if outcome else ""


def _teller(game: Game, side: str | None) -> str | None:
    """Whose knowledge the report may use. None is everybody's."""
    if side is not None:
        if side not in game.sides:
            raise unknown("side", side, game.sides)
        return side
    if game.outcome or game.is_refereed or not game.rules.has_secrets:
        return None
    people = [it for it in game.sides if not game.seating or it not in game.seating.computers]
    if len(people) != 1:
        raise BadInput(
            f"This game is not over, so it still has secrets. Name the side to tell it for: {' or '.join(game.sides)}."
        )
    return people[0]


def _tell(past: Past) -> Iterator[_Told]:
    known = {"": past.board(0).losses()}  # by battle
    for turn in past.turns:
        board, new = past.board_after(turn), {}
        if board:
            before, losses = known.get(turn.battle, {}), board.losses()
            new = {side: list((Counter(lost) - Counter(before.get(side))).elements()) for side, lost in losses.items()}
            known[turn.battle] = losses
        yield _Told(turn, board, turn.story.told(turn.events), {side: lost for side, lost in new.items() if lost})


def _weight(told: _Told) -> tuple[bool, bool, int]:
    """The opening and each battle's end come first, and then the turns with losses."""
    return told.turn.is_final or not told.turn.first, bool(told.losses), len(told.lines)


def _pictures(past: Past, story: Sequence[_Told]) -> dict[Turn, Node]:
    """A turn with nothing to tell has none if nothing has moved either."""
    worthy = [it for it in story if it.turn.story.is_drawn_before_battles or not it.turn.is_cut_short]
    worthy = [it for it in worthy if it.board or (it.lines and it.turn.first < it.turn.last)]
    chosen = {told.turn for told in nlargest(MOST_PICTURES, worthy, _weight)}
    pictures, last = {}, None
    for turn, _, lines, _ in (told for told in worthy if told.turn in chosen):
        panes, accents = past.picture(turn)
        panes = [*map(turn.story.tidied, panes)]
        stances = [(piece.key, piece.at) for pane in panes for piece in pane.pieces]
        if stances and (lines or stances != last):
            width, height = turn.story.picture
            pictures[turn], last = _figure(panes, accents, WIDTH if len(panes) > 1 else width, height), stances
    return pictures


def _figure(panes: Sequence[Pane], accents: Sequence[Accents], width: int, height: int) -> Node:
    drawn = still([*map(_for_paper, panes)], accents, round(width / _ENLARGED), round(height / _ENLARGED))
    return node("figure.rb-beside" if width < WIDTH else "figure", Html(drawn), style=f"width:{width}px")


def _for_paper(pane: Pane) -> Pane:
    """Page after page of black sky would empty a printer."""
    if not pane.ground.has_stars:
        return pane
    white = on_white(pane, pane.bounds or pane.focus)
    pieces = [it._replace(colour=inked(it.colour), ink=inked(it.ink)) for it in pane.pieces]
    legend = [(inked(colour), name) for colour, name in pane.legend]
    ground = white.ground._replace(hex_opacity=pane.ground.hex_opacity)
    return pane._replace(ground=ground, scenery=white.scenery, marks=white.marks, pieces=pieces, legend=legend)


def _listed(items: Iterable[str]) -> str:
    return ", ".join(tallied(items)) or "None"


def _coloured(text: str, board: Board[Any] | None) -> list[Content]:
    found = spans(text, board) if board else ()
    return [node("b", it.text, style=f"color:{it.colour}") if it.colour else it.text for it in found] or [text]


def _turn(told: _Told, figure: Node | None) -> Node:
    turn, board, lines, losses = told
    items = [node("li", _coloured(line, board)) for line in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        items.append(node("li.rb-aside", f"And {len(lines) - _MOST_LINES} more, which are in the game's log."))
    items += [node("li.rb-loss", f"{side} lost {_listed(lost)}.") for side, lost in losses.items()]
    if told.verdict:
        items.append(node("li.rb-verdict", told.verdict))
    words = node("ul", items) if items else node("p.rb-aside", "Nothing but manoeuvre." * bool(turn.first))
    return node("article.rb-turn", (node("h3", turn.title), figure, words))


def _turns(story: Iterable[_Told], pictures: Mapping[Turn, Node]) -> Iterator[Node]:
    """A run of turns with nothing to tell or show is one line."""
    for is_quiet, run in groupby(story, lambda it: not (it.lines or it.losses or it.turn in pictures or it.verdict)):
        if not is_quiet:
            yield from (_turn(told, pictures.get(told.turn)) for told in run)
        elif titles := [it.turn.title for it in run if it.turn.happenings and not it.turn.is_resumed]:
            span = " to ".join(dict.fromkeys((titles[0], titles[-1])))
            yield node("p.rb-aside.rb-lull", f"{span}: nothing of note.")


def _side(game: Game, side: str) -> Node:
    return node("b", side, style=f"color:{side_colours(game.sides)[side]}")


def _player(seating: Seating, side: str) -> str:
    return f"The computer ({seating.names[side]})" if side in seating.computers else "A person"


def _forces(past: Past, teller: str | None) -> Node:
    """Once they are set up. Each side gives its own, since a war's chart shows the enemy's only in part."""
    game, first = past.game, past.turns[0]
    move = first.last if first.story.is_mustered_in_opening else 0
    rows = []
    for side in game.sides:
        forces = past.board(move, teller or side).forces().get(side, ())
        players = [_player(game.seating, side)] if game.seating else []
        rows.append((_side(game, side), *players, _listed(forces)))
    header = "Side", *["Played by"] * bool(game.seating), "Forces when resumed" if past.is_resumed else "Forces"
    return ruled(header, rows)


def _front(past: Past, teller: str | None) -> Section:
    game, board = past.game, past.board(past.entries[-1].move)
    briefing = opening(game, board, is_nested=False)
    body = [node("p", text) for name, text in briefing.paragraphs if not name]
    if house := house_rules_of(game):
        body.append(node("p", (node("b", f"House rules: {house.name}. "), " ".join(house.changes()))))
    if game.outcome:
        over = ending(game.outcome, board, None, Control("", ""))
        offers = {sequel.told for sequel in board.sequels()}  # which only the table can take up
        said = " ".join(f"{name}: {text}." if name else text for name, text in over.paragraphs if text not in offers)
        body.append(node("p.rb-outcome", (node("b", f"{over.title}. "), f"{said} [{over.rule}]")))
    else:
        body.append(node("p.rb-outcome", (node("b", "Not yet over. "), f"{game.stage}.")))
    body.append(_forces(past, teller))
    if teller:
        body.append(node("p.rb-aside", f"This is the game as {teller} knows it."))
    if caveat := past.turns[0].story.caveat:
        body.append(node("p.rb-aside", caveat.format(past.viewer)))
    if past.is_resumed:
        told = "It was resumed from a save whose moves no longer replay. The turns before that have no pictures."
        body.append(node("p.rb-aside", told))
    panes = [*map(past.turns[0].story.tidied, board.panes(Hand()))]
    if any(pane.pieces for pane in panes):
        body += [node("h3", "At the end" if game.outcome else "At present"), _figure(panes, (), WIDTH, 380)]
    return Section(briefing.title, body, f"{catalog.title(game.rules.game).full_name}: after-action report")


def _losses(past: Past, story: Sequence[_Told]) -> Iterator[Node]:
    game, rows = past.game, []
    for side, losses in past.board(past.entries[-1].move).losses().items():
        left, dated = Counter(losses), list[tuple[str, str]]()
        for told in reversed([it for it in story if not it.turn.battle]):
            if lost := Counter(told.losses.get(side)) & left:
                left -= lost
                dated.insert(0, (told.turn.title.partition(":")[0], _listed(lost.elements())))
        early = left & Counter(past.board(0).losses().get(side))
        if early:
            dated.insert(0, ("Before it was resumed" if past.is_resumed else "The start", _listed(early.elements())))
        if late := left - early:  # in a battle that ended the game
            dated.append(("The end", _listed(late.elements())))
        rows += [(_side(game, side), *row) for row in dated or [("", "None")]]
    fought = [(it, it.board.losses()) for it in story if it.turn.battle and it.turn.is_final and it.board]
    if any(when for _, when, _ in rows) or not fought:
        yield ruled(("Side", "When", "Lost"), rows)
    if fought:
        battles = (
            (told.turn.battle, told.verdict, *(_listed(lost.get(side, ())) for side in game.sides))
            for told, lost in fought
        )
        yield ruled(("Battle", "Outcome", *(f"{side} lost" for side in game.sides)), battles)


def report(game: Game, side: str | None = None) -> str:
    """A game told turn by turn, as a web page that needs no other file.

    With `side`, it holds only what that side knows. A game that is not over needs one, unless only one person plays.
    """
    if not isinstance(game, Game):
        raise BadInput(f"game must be a Game, such as rb.load gives, not a {type(game).__name__}.")
    teller = _teller(game, side)
    with using(game.figures):
        past = Past(game, teller)
        story = list(_tell(past))
        pictures, front = _pictures(past, story), _front(past, teller)
        turns: list[Node] = []
        for battle, run in groupby(story, lambda it: it.turn.battle):
            told = list(_turns(run, pictures))
            turns += [node("div.rb-battle", (node("h3.rb-battle-name", battle), *told))] if battle else told
        sections = (
            front,
            Section("Losses", list(_losses(past, story)), runs_on=True),
            Section("Turn by turn", turns, "A line is a shot, and a burst is a hit", runs_on=True),
        )
    return document(f"{front.title}: after-action report", sections, _STYLE)
