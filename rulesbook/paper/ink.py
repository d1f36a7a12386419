"""The board's pictures in colours that spare ink: a white ground, pale fills and dark lines."""

import re
from collections.abc import Callable, Iterator, Sequence
from colorsys import hls_to_rgb, rgb_to_hls

from rulesbook.tabletop.shapes import Bead, Box, Disc, Ground, Line, Pane, Patch, Piece, Point, Ruling, Shape, Text

WHITE = Ground("#fff", "#1f1e1b", hex_opacity=".45")
_FAINTEST = 0.05  # a fill below this opacity is only a glow on the screen
_FAINTEST_LINE = 0.25
_MOST_OF_THE_MAP = 0.6


def _toned(colour: str, change: Callable[[float], float]) -> str:
    """The light theme's colour, with its lightness changed. "" and "none" stay as they are."""
    found = re.search(r"#(\w+)", colour)
    if not found:
        return colour
    digits = found[1] if len(found[1]) > 4 else "".join(2 * digit for digit in found[1])
    hue, lightness, saturation = rgb_to_hls(*(part / 255 for part in bytes.fromhex(digits[:6])))
    return "#" + bytes(round(255 * part) for part in hls_to_rgb(hue, change(lightness), saturation)).hex() + digits[6:]


def inked(colour: str) -> str:
    """Dark enough to read on white."""
    return _toned(colour, lambda lightness: min(lightness, 0.42))


def tinted(colour: str, ground: Ground) -> str:
    """What stood out least from the ground is the palest."""
    if colour == ground.colour:
        return WHITE.colour
    if ground.has_stars:
        return _toned(colour, lambda lightness: 0.99 - 0.28 * lightness)
    return _toned(colour, lambda lightness: 0.52 + 0.48 * lightness)


def _area(loop: Sequence[Point]) -> float:
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(loop, (*loop[1:], loop[0]), strict=True))) / 2


def _on_white(shapes: Sequence[Shape], ground: Ground, area: float) -> Iterator[Shape]:
    for shape in shapes:
        match shape:
            case Patch() if shape.fill != "none" and max(map(_area, shape.loops), default=0) > _MOST_OF_THE_MAP * area:
                yield Patch(shape.loops, WHITE.colour, 1, inked(shape.fill if shape.edge == "none" else shape.edge))
            case Patch() | Disc() if shape.opacity >= _FAINTEST or shape.edge != "none":
                fill = tinted(shape.fill, ground) if shape.opacity >= 0.5 else shape.fill
                edge = tinted(shape.edge, ground) if shape.width > 5 else inked(shape.edge)
                yield shape._replace(fill=fill, edge=edge)
            case Patch() | Disc():
                pass
            case Piece():
                yield shape._replace(colour=inked(shape.colour), ink=inked(shape.ink), health=None, lift=0)
            case Line():
                yield shape._replace(colour=inked(shape.colour), opacity=max(shape.opacity, _FAINTEST_LINE))
            case Text() | Bead() | Ruling():
                yield shape._replace(colour=inked(shape.colour))
            case _:
                yield shape


def on_white(pane: Pane, box: Box) -> Pane:
    """All of `box`. A fill that would cover most of it is left white."""
    ground, area = pane.ground, (box[2] - box[0]) * (box[3] - box[1])
    return Pane(
        pane.key,
        box,
        WHITE,
        tuple(_on_white(pane.scenery, ground, area)),
        list(_on_white(pane.marks, ground, area)),
        pieces=[it for it in _on_white(pane.pieces, ground, area) if isinstance(it, Piece)],
        scales=(0, 1000),
        piece_size=pane.piece_size,
        compass=pane.compass,
        legend=[(tinted(colour, ground), name) for colour, name in pane.legend],
    )
