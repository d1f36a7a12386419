"""One of the game's two flat displays [20.1]."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import bqplot as bq

from rulesbook.tabletop.colours import GREY, INK, RED, SKY, livery
from rulesbook_widgets.battlefleet.plot_model import Piece, Place, Plane, Plot, arrowhead
from rulesbook_widgets.drawing.layers import joined_rows
from rulesbook_widgets.exhibit import update

WIDTH, HEIGHT = 345, 232
_MARGIN = {"top": 24, "bottom": 32, "left": 44, "right": 10}
_ASPECT = (WIDTH - _MARGIN["left"] - _MARGIN["right"]) / (HEIGHT - _MARGIN["top"] - _MARGIN["bottom"])
_SHAPES = (livery(0).marker, livery(1).marker, "diamond")


class FlatView:
    """`on_piece` gets the pieces under a click, and `on_burn` the x and upward coordinate of a reachable cube."""

    def __init__(
        self, plane: Plane, on_piece: Callable[[list[int]], None], on_burn: Callable[[Plane, int, int], None]
    ) -> None:
        self.plane = plane
        self._pieces: list[Piece] = []
        self._x, self._y = bq.LinearScale(allow_padding=False), bq.LinearScale(allow_padding=False)
        scales = {"x": self._x, "y": self._y}
        sized = scales | {"size": bq.LinearScale(min=0, max=3), "opacity": bq.LinearScale(min=0, max=1)}
        blue, orange = livery(0).colour, livery(1).colour
        self._courses = bq.Lines(
            scales=scales, colors=[blue, orange] * 2, opacities=[0.35, 0.35, 1, 1], stroke_width=1.3, apply_clip=True
        )
        self._overlay = bq.Lines(scales=scales, colors=[GREY, SKY, RED, INK], stroke_width=1.3)
        self.burns = bq.Scatter(scales=scales, colors=[GREY], default_size=14, stroke="transparent", stroke_width=4)
        self.counters = [bq.Scatter(scales=sized, marker=shape, default_size=130) for shape in _SHAPES]
        self._labels = bq.Label(
            scales=scales, colors=[INK], default_size=10, font_weight="normal", x_offset=6, y_offset=-6
        )
        for mark in self.counters:
            mark.on_element_click(lambda _, event: on_piece(self._under(event["data"]["x"], event["data"]["y"])))
        self.burns.on_element_click(lambda _, event: on_burn(plane, int(event["data"]["x"]), int(event["data"]["y"])))
        ticks = {"tick_format": "d", "tick_style": {"font-size": 10}, "grid_color": "#8883"}
        self.figure = bq.Figure(
            marks=[self._courses, self._overlay, self._labels, *self.counters, self.burns],
            axes=[
                bq.Axis(scale=self._x, label="x (cubes)", label_offset="26px", **ticks),
                bq.Axis(
                    scale=self._y,
                    label=f"{'xyz'[plane.up]} (cubes)",
                    side="left",
                    label_offset="30px",
                    **ticks,
                ),
            ],
            title=plane.title,
            title_style={"font-size": "12px", "font-weight": "bold", "fill": plane.colour},
            background_style={"fill": plane.colour, "fill-opacity": 0.09},
            fig_margin=_MARGIN,
            padding_y=0,
            layout={"width": f"{WIDTH}px", "height": f"{HEIGHT}px", "margin": "0"},
        )

    def _under(self, x: float, up: float) -> list[int]:
        return [p.number for p in self._pieces if (p.position.x, p.position[self.plane.up]) == (x, up)]

    def _set_lines(self, mark: bq.Lines, rows: Iterable[Iterable[Sequence[Place]]]) -> None:
        points = joined_rows([[self.plane.flatten(place) for place in path] for path in paths] for paths in rows)
        update(mark, x=points[..., 0], y=points[..., 1])

    def draw(self, plot: Plot) -> None:
        up, window = self.plane.up, plot.window
        self._pieces = plot.pieces
        reach = window.half * _ASPECT  # so that cubes are square
        update(self._x, min=window.centre.x - reach, max=window.centre.x + reach)
        update(self._y, min=window.span(up)[0], max=window.span(up)[1])
        across, upward = self.figure.axes
        update(across, tick_values=window.ticks(0, _ASPECT))
        update(upward, tick_values=window.ticks(up))
        for mark, shape in zip(self.counters, _SHAPES, strict=True):
            # Only the top counter of a stack is drawn, so most shots change nothing here.
            stacked = sorted((p for p in plot.pieces if p.shape == shape), key=lambda p: (not p.is_faint, p.size))
            tops = {self.plane.flatten(piece.position): piece for piece in stacked}
            pieces = [tops[square] for square in sorted(tops)]
            update(
                mark,
                x=[piece.position.x for piece in pieces],
                y=[piece.position[up] for piece in pieces],
                size=[piece.size**2 for piece in pieces],
                opacity=[0.3 if piece.is_faint else 1 for piece in pieces],
                colors=[piece.colour for piece in pieces] or [GREY],
            )
        named = replace(plot, selected=()).labelled(self.plane.flatten, 88)  # steady from click to click
        update(
            self._labels,
            x=[piece.position.x for piece in named],
            y=[piece.position[up] for piece in named],
            text=[piece.name for piece in named],
        )

        def paths(role: str, side: int | None = None) -> list[Sequence[Place]]:
            found = [s.points for s in plot.strokes if s.role == role and side in (None, s.side)]
            arrows = found if role in ("velocity", "plan") else []
            return found + [arrowhead(tail, tip, window.half / 16, up) for tail, tip in arrows]

        self._set_lines(self._courses, [paths(role, side) for role in ("trail", "velocity") for side in (0, 1)])
        rings = [[s.ring(0, up) for s in plot.spheres if s.role == role] for role in ("laser", "missile")]
        edge = window.half / 13
        boxes: list[Sequence[Place]] = [
            [
                (p.position.x + edge * a, *[p.position[up] + edge * b] * 2)
                for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
            ]
            for p in plot.pieces
            if p.number in plot.selected
        ]
        overlay: list[Sequence[Sequence[Place]]] = [*rings, paths("shot"), paths("plan") + paths("offset") + boxes]
        self._set_lines(self._overlay, overlay)
        cubes = sorted({(cube.x, cube[up]) for cube in plot.reachable})
        update(self.burns, x=[x for x, _ in cubes], y=[y for _, y in cubes])
