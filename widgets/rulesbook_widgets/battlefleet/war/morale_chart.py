"""Both morale levels, turn by turn."""

import bqplot as bq

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.strategic.state import War
from rulesbook.tabletop.colours import livery
from rulesbook_widgets.exhibit import update


class MoraleChart:
    def __init__(self, width: int, height: int) -> None:
        self._turns = bq.LinearScale(min=0, max=12)
        scales = {"x": self._turns, "y": bq.LinearScale(min=0, max=100)}
        self.lines = [
            bq.Lines(scales=scales, colors=[colour], marker=shape, marker_size=20, stroke_width=1.5)
            for colour, shape, _ in map(livery, range(len(SIDES)))
        ]
        ticks = {"tick_format": "d", "tick_style": {"font-size": 10}, "grid_color": "#8883"}
        self.figure = bq.Figure(
            marks=self.lines,
            axes=[
                bq.Axis(scale=self._turns, label="turn", label_offset="26px", num_ticks=7, **ticks),
                bq.Axis(
                    scale=scales["y"],
                    label="morale",
                    label_offset="28px",
                    side="left",
                    tick_values=[0, 25, 50, 75, 100],
                    **ticks,
                ),
            ],
            fig_margin={"top": 8, "bottom": 32, "left": 42, "right": 10},
            padding_y=0,
            layout={"width": f"{width}px", "height": f"{height}px", "margin": "0"},
        )

    def draw(self, war: War) -> None:
        now = (war.turn, *(war.morale[side] for side in SIDES))
        turns, *levels = zip(*(entry for entry in war.chronicle if entry[0] < war.turn), now, strict=True)
        update(self._turns, max=12 * (1 + (war.turn - 1) // 12))
        for line, values in zip(self.lines, levels, strict=True):
            update(line, x=list(turns), y=list(values))
