"""The 3D view and the two flat displays, drawn together."""

from collections.abc import Callable

import ipywidgets as w

from rulesbook_widgets.battlefleet.flat_view import HEIGHT, FlatView
from rulesbook_widgets.battlefleet.plot_model import SIDE_VIEW, TOP_VIEW, Plane, Plot
from rulesbook_widgets.battlefleet.space_view import space_drawing
from rulesbook_widgets.drawing.scene import Scene


class LinkedViews:
    """X-Z sits above X-Y, as if folded flat along their shared x axis, so a ship's two counters line up."""

    def __init__(
        self,
        on_piece: Callable[[list[int]], None] = lambda numbers: None,
        on_burn: Callable[[Plane, int, int], None] = lambda plane, x, up: None,
    ) -> None:
        self.scene = Scene(lambda key: on_piece([int(key)]), width="470px", height=f"{2 * HEIGHT}px")
        self.flats = [FlatView(plane, on_piece, on_burn) for plane in (SIDE_VIEW, TOP_VIEW)]
        self.widget = w.HBox(
            [self.scene, w.VBox([flat.figure for flat in self.flats])], layout={"flex_flow": "row wrap"}
        )
        self.plot: Plot | None = None

    def draw(self, plot: Plot) -> None:
        if plot != self.plot:
            self.plot = plot
            for flat in self.flats:
                flat.draw(plot)
            self.scene.draw(space_drawing(plot))
