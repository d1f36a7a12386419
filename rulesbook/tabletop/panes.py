"""A pane as SVG: its layers, its pieces, and what is fixed to its edges."""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from html import escape
from math import atan2, ceil, degrees, dist, floor, hypot
from random import Random
from typing import NamedTuple

from rulesbook.core.markup import Html
from rulesbook.tabletop.camera import Camera
from rulesbook.tabletop.crowding import LETTER, Placed, radius_at, spread
from rulesbook.tabletop.nodes import Node, markup, node
from rulesbook.tabletop.painting import Brush, craft, figure, pair, turned
from rulesbook.tabletop.shapes import (
    Disc,
    Grip,
    Ground,
    Line,
    Pane,
    Patch,
    Piece,
    Point,
    Ruling,
    Shape,
    Spot,
    Text,
    box_around,
)

TARGET = "#f0553d"
_FLAME = '<path d="M0-8C5-3 6 0 4 4 2 7-3 7-5 3-6 0-3-1-3-4-1-3 0-5 0-8Z" fill="#ff8a1e" stroke="#fff3c4"/>'
_NEEDLE = "M0-13 6-3H2V13H-2V-3H-6Z"
_EDGE = 15  # pixels from the pane's edge to a pointer at a piece that is out of sight


class Accents(NamedTuple):
    """What the player's hand adds to a pane."""

    held: Sequence[Hashable] = ()
    target: Hashable = None
    pointed: Hashable = None
    ghost: Sequence[Shape] = ()
    effects: Sequence[Shape] = ()
    occasion: str = ""  # effects play again when this changes
    guide: Sequence[Shape] = ()  # the ghost of the order that a learner should give


def _starry() -> str:
    rng = Random("stars")
    stars = ((rng.uniform(0, 100), rng.uniform(0, 100), rng.choice((0.5, 0.6, 0.8, 1.1))) for _ in range(60))
    return "".join(f'<circle cx="{x:.0f}%" cy="{y:.0f}%" r="{size}"/>' for x, y, size in stars)


_STARS = node("g.rb-stars", Html(_starry()), fill="#cdd8f0", opacity=0.45)


def _dressing(piece: Piece, placed: Placed, brush: Brush) -> Iterator[str]:
    """All that goes with a piece and does not turn with it."""
    radius, ink = placed.radius, brush.ground.ink
    if piece.health is not None:
        bar = f'x="{figure(-0.8 * radius)}" y="{figure(radius)}" height="3.5" rx="1.7"'
        left = figure(1.6 * radius * max(0, piece.health))
        yield f'<rect {bar} width="{figure(1.6 * radius)}" style="fill:{ink};opacity:.3"/>'
        yield f'<rect {bar} width="{left}" style="fill:{piece.colour}"/>'
    if piece.is_burning:
        yield f'<g transform="translate({pair(-0.7 * radius, -0.7 * radius)})">{_FLAME}</g>'
    if piece.badge:
        half = 4 + 3.2 * len(piece.badge)
        plate = f'<rect x="{figure(-half)}" y="-6.5" width="{figure(2 * half)}" height="13" rx="4" fill="#1f1e1b"/>'
        letters = f'<text y="3.3" text-anchor="middle" font-size="9" fill="#fff">{escape(piece.badge)}</text>'
        yield f'<g transform="translate({pair(0.85 * radius, -0.85 * radius)})">{plate}{letters}</g>'
    if placed.label:
        x, y = placed.label
        near = x - max(-1, min(1, x)) * LETTER * len(piece.label) / 2, y - max(-5, min(5, y))
        if (gap := hypot(*near)) > radius + 14:
            start = pair(near[0] * radius / gap, near[1] * radius / gap)
            yield f'<path d="M{start} {pair(*near)}" style="stroke:{ink};opacity:.45"/>'
        yield brush.text(x, y, Text(piece.at, piece.label, piece.ink, is_bold=not piece.is_faint))


@lru_cache(maxsize=1024)
def _piece(piece: Piece, placed: Placed, ground: Ground, ring: str) -> Node:
    (x, y), radius, size = placed.at, placed.radius, placed.radius / 10
    under = f'<circle r="{figure(radius)}" fill-opacity="0"/>'  # takes the clicks
    if dist(placed.at, placed.home) > 1.2 * radius:
        home = pair(placed.home[0] - x, placed.home[1] - y)
        under += f'<path d="M0 0 {home}m-1 0h2" style="stroke:{piece.colour};opacity:.7;pointer-events:none"/>'
    if piece.lift:
        shadow = f'<path d="{piece.craft.hull}" opacity=".2" style="{turned(piece.heading, size)}"/>'
        under += f'<g transform="translate({pair(0.7 * piece.lift, piece.lift)})" pointer-events="none">{shadow}</g>'
    if ring or piece.is_due:
        style = f"fill:none;stroke:{ring or piece.colour};stroke-width:{2.2 if ring else 1.2}"
        under += f'<circle r="{figure(radius + 3)}" style="{style}{";stroke-dasharray:3 3" * (not ring)}"/>'
    parts = (
        node("g.rb-under", Html(under)),
        node("g.rb-craft", craft(piece.craft, piece.colour), style=turned(piece.heading, size)),
        node("g.rb-dressing", Html("".join(_dressing(piece, placed, Brush(1, ground, radius))))),
    )
    return node(
        "g.rb-piece",
        parts,
        str(piece.key),
        data_piece=str(piece.key),
        style=f"transform:translate({figure(x)}px,{figure(y)}px)",
        opacity=0.5 if piece.is_faint else None,
        role="button",
        aria_label=", ".join(filter(None, (piece.label or str(piece.key), piece.told))),
    )


def _pieces(pane: Pane, camera: Camera, brush: Brush, accents: Accents) -> Node:
    fixtures = tuple(shape for shape in pane.marks if isinstance(shape, Text | Grip))
    left, top = camera.origin
    window = -left, -top, camera.width - left, camera.height - top
    places = spread(tuple(pane.pieces), fixtures, brush.scale, brush.radius, next(iter(accents.held), None), window)
    drawn = []
    for piece, placed in zip(pane.pieces, places, strict=True):
        rings = {accents.pointed: pane.ground.ink, **dict.fromkeys(accents.held, piece.colour), accents.target: TARGET}
        drawn.append(_piece(piece, placed, pane.ground, rings.get(piece.key, "")))
    return node("g.rb-pieces", drawn)


@lru_cache(maxsize=16)
def _spots(spots: tuple[Spot, ...], scale: float, ground: Ground) -> Node:
    brush, drawn = Brush(scale, ground, 0), []
    outlines = {outline: brush.outlines([outline]) for outline in {spot.outline for spot in spots} if outline}
    for spot in spots:
        path = outlines.get(spot.outline, "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0")
        name, told = escape(str(spot.key)), escape(spot.told or str(spot.key))
        drawn.append(
            f'<path d="{path}" transform="translate({pair(*brush.pixel(spot.at))})" '
            f'style="color:{spot.colour or ground.ink}" data-place="{name}" role="button" aria-label="{told}"/>'
        )
    paint = {"fill": "currentColor", "fill_opacity": 0.16, "stroke": "currentColor", "stroke_opacity": 0.55}
    return node("g.rb-spots", Html("".join(drawn)), "", **paint)


def _rulings(pane: Pane, camera: Camera, brush: Brush) -> Iterator[str]:
    (left, top), (right, bottom) = camera.place((0, 0)), camera.place((camera.width, camera.height))
    for colour, step in (shape for shape in pane.scenery if isinstance(shape, Ruling)):
        steps = (step * times * 10**power for power in range(9) for times in (1, 5))
        step = next(step for step in steps if step * camera.scale >= 9)
        xs = [(n, camera.pixel((n * step, 0))[0]) for n in range(ceil(left / step), floor(right / step) + 1)]
        ys = [(n, camera.pixel((0, n * step))[1]) for n in range(ceil(bottom / step), floor(top / step) + 1)]
        for every, opacity in ((1, 0.11), (5, 0.2)):
            path = "".join(f"M{x:.0f}.5 0V{camera.height}" for n, x in xs if not n % every)
            path += "".join(f"M0 {y:.0f}.5H{camera.width}" for n, y in ys if not n % every)
            yield f'<path d="{path}" style="stroke:{colour};opacity:{opacity}"/>'
        numbers: list[tuple[int, float, float, str]]
        numbers = [(n, x, camera.height - 7, "middle") for n, x in xs if 24 < x < camera.width - 12]
        numbers += [(n, 3, y, "start") for n, y in ys if 28 < y < camera.height - 18]
        for n, x, y, anchor in numbers:
            if not n % 5:
                yield brush.text(x, y, Text((0, 0), f"{n * step:g}", colour, 9, anchor))


def _pointers(pane: Pane, camera: Camera) -> Iterator[str]:
    """An arrowhead at the edge for each piece that is out of sight. A click on it goes there."""
    across, down = camera.width / 2, camera.height / 2
    for piece in pane.pieces:
        x, y = camera.pixel(piece.at)
        x, y = x - across, y - down
        if piece.label and not (piece.is_faint or piece.is_minor) and (abs(x) > across or abs(y) > down):
            share = 1 / max(abs(x) / (across - _EDGE), abs(y) / (down - _EDGE))
            place = f"translate({pair(across + share * x, down + share * y)}) rotate({degrees(atan2(x, -y)):.0f})"
            yield (
                f'<path d="M0-10 8 7 0 3-8 7Z" transform="{place}" style="fill:{piece.colour};stroke:#fff" '
                f'data-do="find" data-value="{escape(str(piece.key))}"><title>{escape(piece.label)}</title></path>'
            )


def _fittings(pane: Pane, camera: Camera, brush: Brush) -> Iterator[str]:
    top = 15.0
    if pane.title:
        yield brush.text(10, top, Text((0, 0), pane.title, size=12, anchor="start", is_bold=True))
        top += 18
    if pane.compass:
        heading, name = pane.compass
        dial = f'<circle r="18" style="fill:{pane.ground.colour};stroke:{pane.ground.ink};stroke-opacity:.35"/>'
        needle = f'<path d="{_NEEDLE}" transform="rotate({heading:g})" style="fill:{pane.ground.ink};opacity:.75"/>'
        yield f'<g transform="translate(28 {top + 13:g})">{dial}{needle}</g>'
        yield brush.text(10, top + 42, Text((0, 0), name, anchor="start"))
    x, y = 10.0, camera.height - 12.0
    for colour, name in pane.legend:
        length = 26 + 5.8 * len(name)
        x, y = (10, y - 15) if x + length > camera.width else (x, y)
        yield f'<rect x="{x:g}" y="{y - 5:g}" width="10" height="10" rx="3" style="fill:{colour};stroke:#8888"/>'
        yield brush.text(x + 14, y, Text((0, 0), name, size=10, anchor="start"))
        x += length


class Painter:
    """Draws one pane, frame after frame."""

    def __init__(self) -> None:
        self._painted: dict[str, tuple[Sequence[Shape], float, Node]] = {}

    def _layer(self, name: str, shapes: Sequence[Shape], brush: Brush) -> Node:
        last = self._painted.get(name)
        if last is None or last[1] != brush.scale or (last[0] is not shapes and last[0] != shapes):
            last = self._painted[name] = shapes, brush.scale, node(f"g.rb-{name}", brush.paint(shapes))
        return last[2]

    def draw(self, pane: Pane, camera: Camera, accents: Accents) -> Node:
        brush = Brush(camera.scale, pane.ground, radius_at(pane.piece_size, camera.scale))
        effects = node("g.rb-effects", brush.paint(accents.effects), f"effects {accents.occasion}")
        rings = [Disc(it.at, edge=it.colour, width=2.5, pixels=12) for it in pane.marks if isinstance(it, Grip)]
        layers = (
            self._layer("scenery", pane.scenery, brush),
            _spots(tuple(pane.spots), camera.scale, pane.ground),
            self._layer("marks", pane.marks, brush),
            self._layer("guide", accents.guide, brush) if accents.guide else None,
            self._layer("ghost", accents.ghost, brush),
            _pieces(pane, camera, brush, accents),
            self._layer("grips", rings, brush),
            effects if accents.effects else None,
        )
        left, top = camera.origin
        # A new scale is a new group, so that its pieces do not glide to it.
        world = node(
            "g.rb-world", layers, f"{pane.scene} {camera.scale}", style=f"transform:translate({left}px,{top}px)"
        )
        ruling = node("g.rb-ruling", Html("".join(_rulings(pane, camera, brush))))
        parts = (
            node("rect", width="100%", height="100%", style=f"fill:{pane.ground.colour}"),
            _STARS if pane.ground.has_stars else None,
            node("g.rb-slide", (ruling, world)),
            node("g.rb-fittings", Html("".join(_fittings(pane, camera, brush)))),
            node("g.rb-pointers", Html("".join(_pointers(pane, camera)))),
        )
        return node("svg", parts, stroke_linejoin="round", stroke_linecap="round", role="group")


def _cropped(pane: Pane, camera: Camera) -> Pane:
    """Without the scenery and pieces that are out of sight, since a still cannot be moved."""
    (left, top), (right, bottom) = (
        camera.place((-_EDGE, -_EDGE)),
        camera.place((camera.width + _EDGE, camera.height + _EDGE)),
    )

    def is_seen(points: Sequence[Point]) -> bool:
        box = box_around(points)
        return box[0] <= right and box[2] >= left and box[1] <= top and box[3] >= bottom

    scenery = (
        shape._replace(loops=list(filter(is_seen, shape.loops))) if isinstance(shape, Patch) else shape
        for shape in pane.scenery
        if not isinstance(shape, Line) or is_seen(shape.points)
    )
    return pane._replace(scenery=tuple(scenery), pieces=[piece for piece in pane.pieces if is_seen([piece.at])])


def side_by_side(panes: Sequence[Pane], accents: Sequence[Accents], width: int, height: int) -> Html:
    """Panes as one SVG picture, which follows the theme of the page that it is in."""
    each, drawn = width // len(panes), []
    for index, pane in enumerate(panes):
        camera = Camera.on(pane._replace(scales=(0, pane.scales[1])), each - 2, height)
        picture = Painter().draw(_cropped(pane, camera), camera, accents[index] if accents else Accents())
        place = {"x": str(index * each), "width": str(camera.width), "height": str(height)}
        drawn.append(picture._replace(attributes=picture.attributes | place, key=pane.key))
    title = node("title", "; ".join(pane.title for pane in panes if pane.title) or "The board")
    size = {"width": width, "height": height, "viewBox": f"0 0 {width} {height}"}
    whole = node(
        "svg", (title, *drawn), "", xmlns="http://www.w3.org/2000/svg", font_family="sans-serif", role="img", **size
    )
    return Html(re.sub(r' (class|role|aria-label|data-\w+)="[^"]*"', "", markup(whole)))


def still(panes: Sequence[Pane], accents: Sequence[Accents] = (), width: int = 680, height: int = 440) -> str:
    """A picture that stands alone, in the light theme's colours."""
    return re.sub(r"light-dark\((#\w+), ?#\w+\)", r"\1", side_by_side(panes, accents, width, height))
