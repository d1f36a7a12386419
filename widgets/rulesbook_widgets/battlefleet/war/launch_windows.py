"""When to leave: trip time by departure turn."""

import bqplot as bq
import ipywidgets as w

from rulesbook.battlefleet.strategic.physics import BURNS, TURN_DAYS
from rulesbook.battlefleet.strategic.trips import timed_trip, trip
from rulesbook.battlefleet.strategic.units import listed
from rulesbook.core.errors import RulesbookError
from rulesbook.core.wording import counted
from rulesbook.tabletop.colours import BLUE, ORANGE
from rulesbook_widgets.battlefleet.war.orrery import world_list
from rulesbook_widgets.drawing.chart import line_chart
from rulesbook_widgets.exhibit import Exhibit, row, set_visible, update
from rulesbook_widgets.text import notice
from rulesbook_widgets.tinker import slider

_TURNS = range(2, 38)  # no ship is given a course on turn 1
_X, _Y = "turn of departure", "trip time (turns)"


def _spans(turns: list[int]) -> str:
    starts = [turn for turn in turns if turn - 1 not in turns]
    ends = [turn for turn in turns if turn + 1 not in turns]
    return listed(f"{a}–{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))


class LaunchWindows(Exhibit):
    def __init__(self, origin: str = "Earth", destination: str = "Mars") -> None:
        super().__init__()
        self.origin, self.destination = world_list("From", origin, False), world_list("to", destination, False)
        self.burn, self.caption = slider("Burn Points (optional rule)", BURNS, 0), w.HTML()
        self.burn.layout.width = "360px"
        scales = {"x": bq.LinearScale(), "y": bq.LinearScale(min=0, max=3.2)}
        self.bars = bq.Bars(scales=scales, colors=[BLUE], opacities=[0.6], padding=0.15)
        self.line = bq.Lines(scales=scales, colors=[ORANGE], stroke_width=2.5)
        self.figure = bq.Figure(
            marks=[self.bars, self.line],
            axes=[
                bq.Axis(
                    scale=scales["x"],
                    label=_X,
                    label_offset="34px",
                    grid_lines="none",
                    tick_values=list(_TURNS[::2]),
                    tick_format="d",
                ),
                bq.Axis(scale=scales["y"], label=_Y, side="left", tick_values=[0, 1, 2, 3], tick_format="d"),
            ],
            fig_margin={"top": 8, "bottom": 46, "left": 50, "right": 10},
            padding_y=0,
            layout={"width": "720px", "height": "240px"},
        )
        self.series: dict[str, dict[int, float]] = {}
        for control in (self.origin, self.destination, self.burn):
            control.observe(self.draw, "value")
        self.children = (row(self.origin, self.destination, self.burn), self.figure, self.caption)
        self.draw()

    def draw(self, _: object = None) -> None:
        origin, destination, burn = self.origin.value, self.destination.value, self.burn.value
        set_visible(self.figure, origin != destination)
        try:
            turns = {turn: trip(origin, destination, turn, burn).turns for turn in _TURNS}
        except RulesbookError as error:
            self.series, self.caption.value = {}, notice(error)
            return
        exact = {turn: timed_trip(origin, destination, turn, burn=burn).days / TURN_DAYS for turn in _TURNS}
        self.series = {"by the Measure": dict(turns), "timed by the day": exact}
        update(self.bars, x=list(turns), y=list(turns.values()))
        update(self.line, x=list(exact), y=list(exact.values()))
        least = min(turns.values())
        best = [turn for turn in turns if turns[turn] == least]
        when = "whenever you leave" if len(best) == len(turns) else f"if you leave on turn {_spans(best)}"
        self.caption.value = (
            f"The shortest trip takes <b>{counted(least, 'turn')}</b>, {when}. "
            "Bars: by the Time/Distance Measure. Line: timed by the day."
        )

    def still_svg(self) -> str | None:
        title = f"{self.origin.value} to {self.destination.value}"
        return str(line_chart(self.series, _X, _Y, title)) if self.series else None
