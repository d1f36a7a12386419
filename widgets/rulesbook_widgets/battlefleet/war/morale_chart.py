"""Both morale levels, turn by turn."""

import bqplot as bq

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.strategic.morale import INDEX
from rulesbook.battlefleet.strategic.state import War
from rulesbook.tabletop.colours import BLUE, ORANGE


def morale_chart(war: War) -> bq.Figure:
    now = (war.turn, *(war.morale[side] for side in SIDES))
    turns, *levels = zip(*(entry for entry in war.chronicle if entry[0] < war.turn), now, strict=True)
    scales = {"x": bq.LinearScale(min=0, max=12 * (1 + war.turn // 12)), "y": bq.LinearScale(min=0, max=100)}
    lines = [
        bq.Lines(
            x=turns,
            y=values,
            scales=scales,
            colors=[colour],
            marker=shape,
            marker_size=20,
            labels=[name],
            display_legend=True,
        )
        for values, name, colour, shape in zip(
            levels, INDEX.values(), (BLUE, ORANGE), ("square", "triangle-up"), strict=True
        )
    ]
    return bq.Figure(
        marks=lines,
        axes=[
            bq.Axis(scale=scales["x"], label="turn", num_ticks=7, tick_format="d"),
            bq.Axis(scale=scales["y"], label="morale", side="left", tick_values=[0, 25, 50, 75, 100], tick_format="d"),
        ],
        fig_margin={"top": 12, "bottom": 42, "left": 52, "right": 14},
        legend_location="bottom-right",
        padding_y=0,
        layout={"width": "340px", "height": "230px"},
    )
