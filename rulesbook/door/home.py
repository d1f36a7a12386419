"""The home page. Its links are queries such as `?game=GAME&scenario=NAME`, and chapters' addresses."""

from collections.abc import Mapping, Sequence
from importlib.resources import files

from rulesbook import catalog
from rulesbook.book.chapters import chapters
from rulesbook.book.site_links import HOME
from rulesbook.core import counted
from rulesbook.core.keeping import Kept
from rulesbook.core.markup import Html
from rulesbook.door.links import Link
from rulesbook.door.opening import link_to_kept
from rulesbook.learn.puzzles import puzzles
from rulesbook.presenter.levels import LEVELS, levels_of
from rulesbook.presenter.telling import title_of
from rulesbook.tabletop.briefings import briefing, cover
from rulesbook.tabletop.nodes import Node, markup, node

STYLE = "".join(
    files(f"rulesbook.{package}").joinpath(name).read_text(encoding="utf-8")
    for package, name in (("presenter", "theme.css"), ("door", "home.css"))
)
MOST_CONTINUED = 3
EDITOR = "A battle of your own"  # the title of a game's scenario editor, among its tools
_FILES = "?#files"  # the foot of this page, or the playable edition's list of games: Upload is there


def _link(text: str, to: object, name: str = "a") -> Node:
    return node(name, text, text, href=str(to))


def _poster(game: str, home: str = "") -> Node:
    title, front = catalog.title(game), cover(game)
    picture = node("img", src=front.picture, alt=f"A game of {title.full_name}") if front.picture else None
    links = _link("Learn to play", chapters(game)[0].address, "a.rb-first"), _link("Scenarios", f"{home}#{game}")
    return node("article", (picture, node("h2", title.full_name), node("p", front.blurb), node("div", links)), game)


class Posters:
    """The games' pictures, for the index."""

    def _repr_html_(self) -> str:
        posters = node("div.rb-posters", [_poster(game, HOME) for game in catalog.games()])
        return f"<style>{STYLE}</style>{markup(node('div.rb-home.rb-look.rb-inset', posters))}"

    def __repr__(self) -> str:
        return "\n".join(f"{catalog.title(game).full_name}: {cover(game).blurb}" for game in catalog.games())


def continued(kept: Sequence[Kept]) -> list[tuple[str, str, str]]:
    """The link, the name and the stage of each of the newest games that are not over."""
    return [(str(link_to_kept(it)), it.name, it.stage) for it in kept if not it.is_over][:MOST_CONTINUED]


def _continue(kept: Sequence[Kept]) -> Node:
    """It is there even when it is empty, for a page that fills it from the browser's own store."""
    links = [
        node("a", (node("b", name), node("small", stage)), link, href=link) for link, name, stage in continued(kept)
    ]
    return node("section.rb-continue", (node("h2", "Continue"), node("div", links)), hidden=not links)


def _scenario(game: str, name: str) -> Node:
    begun, told = catalog.new_game(game, name, 0), briefing(game, name)
    facts = " · ".join(filter(None, (told.length, told.difficulty)))
    is_contest = "standard" in begun.rules.opponents
    sides = [_link(side, Link(game, name, side)) for side in begun.sides if is_contest and len(begun.sides) > 1]
    top = node("header", (_link(title_of(begun), Link(game, name), "a.rb-scenario"), node("small", facts)))
    levels = [
        node("a", level.capitalize(), level, href=str(Link(game, name, against=level)), title=words)
        for level, words in levels_of(begun).items()
    ]
    ways = node("div", ("Play as ", *sides), "sides"), node("div", ("Against ", *levels), "levels")
    return node("li", (top, node("p", told.story), node("footer", ways) if sides else None), name)


def _own_scenario(game: str) -> Node:
    top = node("header", _link(EDITOR, Link(game, tool=EDITOR), "a.rb-scenario"))
    told = node("p", "Choose the forces, place them and set the goal. Then play it, or send it to a friend.")
    return node("li.rb-own", (top, told, node("footer", _link("Open a friend's scenario", _FILES))), "own")


def _levels() -> Node:
    told = [node("p", (node("b", f"{level.capitalize()}. "), words), level) for level, words in LEVELS.items()]
    return node("section.rb-opponents", (node("h2", "Opponents"), node("div", told)))


def _shelf(game: str, tools: Sequence[str]) -> Node:
    first = {puzzle.chapter: puzzle for puzzle in reversed(puzzles(game))}
    sets = [
        _link(it.title, Link(game, puzzle=first[it.path.stem].name)) for it in chapters(game) if it.path.stem in first
    ]
    others = [_link(it, Link(game, tool=it)) for it in tools if it != EDITOR]
    named = (counted(len(puzzles(game)), "puzzle"), sets), ("Tools", others)
    lists = [node("nav", (node("h3", name), *links), name, aria_label=name) for name, links in named if links]
    shipped = [_scenario(game, name) for name in catalog.scenarios(game)]
    scenarios = node("ul", (*shipped, _own_scenario(game) if EDITOR in tools else None))
    return node("section.rb-shelf", (node("h2", catalog.title(game).full_name), scenarios, *lists), game, id=game)


def home(tools: Mapping[str, Sequence[str]], kept: Sequence[Kept] = (), first: str = "") -> Html:
    """`tools` has the titles of those that need a kernel, by game. The game named `first` comes first."""
    games = sorted(catalog.games(), key=lambda game: game != first)
    ways = [
        _link("Open a file", _FILES),
        _link("Contents", "index.ipynb"),
        _link("Look up a rule", "look-up-and-practice.ipynb"),
    ]
    told = node("p", "Classic space wargames, as a book that you can play.")
    top = node("header.rb-masthead", (node("h1", "Rulesbook"), told, node("nav", ways)))
    shelves = [_shelf(game, tools.get(game, ())) for game in games]
    posters = node("div.rb-posters", map(_poster, games))
    foot = node("div", id="files")
    return markup(node("div.rb-home.rb-look", (top, posters, _continue(kept), _levels(), *shelves, foot)))
