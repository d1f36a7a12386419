"""The exact chances of arriving by each turn, and of each result of a jump."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import bqplot as bq
import ipywidgets as w

from rulesbook.ftcamp import arrival_chances, jump_chances
from rulesbook.ftcamp.arrivals import STATES
from rulesbook.ftcamp.forces import BY_ZONE
from rulesbook.ftcamp.ftl import FULL_CHARGE, JUMP_RESULTS, MAX_CHARGE
from rulesbook.tabletop.colours import livery
from rulesbook_widgets.drawing.chart import line_chart
from rulesbook_widgets.exhibit import Exhibit, update
from rulesbook_widgets.text import grid
from rulesbook_widgets.workshop.form import Field, Form, Section

Series = Mapping[str, Mapping[int, Fraction]]


class _ChancePlot(Exhibit):
    """A line a series over a table of the same figures, both following a form."""

    def __init__(self, fields: Sequence[Field], x_label: str, y_label: str) -> None:
        super().__init__()
        self._axes = x_label, y_label
        self.form, self.figures = Form([Section("", fields)], self._draw), w.HTML()
        self.series = self._series(**self.form.values)
        scales = {"x": bq.LinearScale(), "y": bq.LinearScale(min=0, max=1)}
        self._lines = [
            bq.Lines(scales=scales, colors=[livery(i).colour], marker=livery(i).marker, marker_size=45)
            for i in range(len(self.series))
        ]
        steps = list(next(iter(self.series.values())))
        up = {"side": "left", "label_offset": "42px", "tick_format": ".0%", "grid_color": "#8883"}
        figure = bq.Figure(
            marks=self._lines,
            axes=[
                bq.Axis(scale=scales["x"], label=x_label, tick_values=steps, tick_format="d", grid_lines="none"),
                bq.Axis(scale=scales["y"], label=y_label, tick_values=[0, 0.25, 0.5, 0.75, 1], **up),
            ],
            fig_margin={"top": 10, "bottom": 42, "left": 62, "right": 16},
            display_toolbar=False,
            layout={"width": "620px", "height": "270px"},
        )
        self.children = (self.form, figure, self.figures)
        self._draw()

    def _series(self, **values: Any) -> Series:
        raise NotImplementedError

    def _draw(self) -> None:
        self.series = self._series(**self.form.values)
        rows = []
        for index, (mark, (name, points)) in enumerate(zip(self._lines, self.series.items(), strict=True)):
            update(mark, x=list(points), y=[float(chance) for chance in points.values()])
            rows.append([f"{livery(index).glyph} {name}", *(f"{float(chance):.1%}" for chance in points.values())])
        table = grid([self._axes[0], *points], rows)
        for colour, _, glyph in map(livery, range(len(rows))):
            table = table.replace(glyph, f'<span style="color:{colour}">{glyph}</span>')
        self.figures.value = table

    def still_svg(self) -> str:
        return str(line_chart(self.series, *self._axes, percent=True))


class ArrivalPlot(_ChancePlot):
    """The chance that each kind of group has arrived by each turn."""

    def __init__(self, level: str = "Battle", success: int = 2) -> None:
        fields = [
            Field("level", "Readiness", level, list(STATES)),
            Field("success", "Bonus from Success Points", success, range(5)),
        ]
        super().__init__(fields, "turn", "chance of having arrived")

    def _series(self, **values: Any) -> Series:
        roles = {
            "split or main support": BY_ZONE[0],
            "in-system reserve": "in-system reserve",
            "reserve support": "reserve support",
            "out-system reserve": "out-system reserve",
        }
        return {
            name: arrival_chances(role, values["level"], values["success"] if role in BY_ZONE else 0, turns=10)
            for name, role in roles.items()
        }


class JumpPlot(_ChancePlot):
    """The chance of each result of a jump, by the drive's charge."""

    def __init__(self, overcharge_helps: bool = False) -> None:
        variant = Field("helps", "Subtract the overcharge instead (a variant)", overcharge_helps)
        super().__init__([variant], "charge", "chance")

    def _series(self, **values: Any) -> Series:
        chances = {charge: jump_chances(charge, values["helps"]) for charge in range(FULL_CHARGE, MAX_CHARGE + 1)}
        return {result: {charge: found[result] for charge, found in chances.items()} for result in JUMP_RESULTS}
