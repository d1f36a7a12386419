"""The panes on one page: their cameras, and which of them is large."""

from collections.abc import Hashable, Mapping, Sequence

from rulesbook.presenter.gestures import Gesture
from rulesbook.presenter.tips import Tip, drawn_tip
from rulesbook.tabletop.camera import Camera
from rulesbook.tabletop.nodes import Node, node
from rulesbook.tabletop.panes import Accents, Painter
from rulesbook.tabletop.shapes import Pane, Point, box_around

SOLID = "solid"
_FIRST_SIZE = 640, 500  # until the page has been measured
_STEP = 1.35


class Viewer:
    def __init__(self) -> None:
        self.has_webgl = True
        self.is_solid_toggled = False
        self._large = self._busy = ""
        self._sizes: dict[str, tuple[int, int]] = {}
        self._cameras: dict[str, tuple[Hashable, Camera]] = {}
        self._painters: dict[str, Painter] = {}
        self._steered: set[str] = set()  # the panes whose camera the reader has moved

    def afresh(self) -> "Viewer":
        """For another game on the same page."""
        viewer = Viewer()
        viewer.has_webgl, viewer._sizes = self.has_webgl, self._sizes
        return viewer

    def camera(self, pane: Pane) -> Camera:
        if pane.key not in self._cameras or self._cameras[pane.key][0] != pane.scene:
            self._steered.discard(pane.key)
            self._set(pane, Camera.on(pane, *self._sizes.get(pane.key, _FIRST_SIZE)))
        return self._cameras[pane.key][1]

    def _set(self, pane: Pane, camera: Camera) -> None:
        self._cameras[pane.key] = pane.scene, camera

    def attend(self, pane: Pane, places: Sequence[Point]) -> None:
        """Bring `places` into view, or the whole focus of a pane that follows it."""
        if pane.is_large and pane.key != self._busy:
            self._make_large(pane.key)
        camera = self.camera(pane)
        if pane.follows and pane.key not in self._steered:
            best = Camera.on(pane, camera.width, camera.height)
            camera = camera.showing(pane.focus) if 0.6 * best.scale < camera.scale <= 1.1 * best.scale else best
        elif places:
            camera = camera.showing(box_around(places)).showing(box_around(places[:1]))
        self._set(pane, camera.within(pane.bounds))

    def centre(self, pane: Pane, places: Sequence[Point]) -> None:
        """On the first of `places`, unless the pane follows a focus of its own."""
        if places and not pane.follows:
            self._set(pane, self.camera(pane)._replace(x=places[0][0], y=places[0][1]).within(pane.bounds))

    def _make_large(self, key: str) -> None:
        """The two change sizes at once, since a playback is drawn before the page can be measured again."""
        other, self._large, self._busy = self._large, key, key
        if {key, other} <= self._sizes.keys():
            self._resize({key: self._sizes[other], other: self._sizes[key]})

    def take(self, gesture: Gesture, panes: Sequence[Pane]) -> bool:
        """Do a gesture that only changes the view, and say whether it was one."""
        pane = next((pane for pane in panes if pane.key == gesture.pane), None)
        if gesture.kind == "hello":
            self.has_webgl = gesture.has_webgl
        elif gesture.kind == "size":
            self._resize(gesture.sizes)
        elif gesture.kind == "click" and gesture.do == "enlarge":
            self._large = "" if self._large == gesture.value else gesture.value
        elif gesture.kind == "click" and gesture.do == SOLID:
            self.is_solid_toggled = not self.is_solid_toggled
        elif gesture.kind == "camera" or (gesture.kind == "click" and gesture.do in ("zoom", "fit", "find")):
            if pane:
                self._steer(pane, gesture)
        else:
            return False
        return True

    def _resize(self, sizes: Mapping[str, tuple[int, int]]) -> None:
        for key, (width, height) in sizes.items():
            is_first, self._sizes[key] = key not in self._sizes, (width, height)
            if key in self._cameras:
                scene, camera = self._cameras.pop(key)
                is_slight = max(abs(width / camera.width - 1), abs(height / camera.height - 1)) < 0.15
                if key in self._steered or (is_slight and not is_first):
                    self._cameras[key] = scene, camera._replace(width=width, height=height)

    def _steer(self, pane: Pane, gesture: Gesture) -> None:
        camera = self.camera(pane)
        self._steered.add(pane.key)
        if gesture.kind == "camera":
            camera = camera.moved((gesture.x, gesture.y), gesture.zoom, pane)
        elif gesture.do == "zoom":
            zoom = _STEP if gesture.value == "in" else 1 / _STEP
            camera = camera.moved(((1 - zoom) * camera.width / 2, (1 - zoom) * camera.height / 2), zoom, pane)
        elif gesture.do == "fit":
            self._steered.discard(pane.key)
            everything = (
                box_around(piece.at for piece in pane.pieces) if pane.pieces and not pane.follows else pane.focus
            )
            camera = Camera.on(pane._replace(focus=everything, scales=(0, pane.scales[1])), camera.width, camera.height)
        elif piece := next((piece for piece in pane.pieces if str(piece.key) == gesture.value), None):
            camera = camera._replace(x=piece.at[0], y=piece.at[1]).within(pane.bounds)
        self._set(pane, camera)

    def shows_solid(self, solid_view: str) -> bool:
        return bool(solid_view) and self.has_webgl and (solid_view == "shown") != self.is_solid_toggled

    def draw(
        self, panes: Sequence[Pane], accents: Mapping[str, Accents], tip: Tip | None = None, solid_view: str = ""
    ) -> Node:
        keys = [SOLID] * self.shows_solid(solid_view) + [pane.key for pane in panes]
        large = self._large if self._large in keys else keys[0] if len(keys) > 2 else ""
        drawn = []
        if SOLID in keys:
            inside = node("div.rb-slot", None, data_slot=SOLID), node("div.rb-tools", _enlarge(SOLID))
            drawn.append(node(f"div.rb-pane.{'rb-large' * (large == SOLID)}", inside, SOLID))
        for pane in panes:
            camera, painter = self.camera(pane), self._painters.setdefault(pane.key, Painter())
            tools = [_tool("+", "Zoom in", "zoom", "in"), _tool("−", "Zoom out", "zoom", "out")]
            tools.append(_tool("◎", "Show every piece", "fit"))
            tools += [_enlarge(pane.key)] * (len(keys) > 1)
            if solid_view and self.has_webgl and pane is panes[0]:
                tools.append(_tool("3D", "Show or hide the 3D view", SOLID))
            marked = accents.get(pane.key, Accents())
            parts = painter.draw(pane, camera, marked), node("div.rb-tools", tools)
            told = drawn_tip(tip, pane, camera, marked) if tip and tip.pane == pane.key and tip.lines else None
            label = f"{pane.title or 'The board'}. Arrow keys go from piece to place, and Enter chooses."
            name = f"div.rb-pane.{'rb-large' * (large == pane.key)}"
            heard = {"role": "application", "aria_label": label}  # so that a screen reader passes the arrow keys on
            drawn.append(node(name, (*parts, told), pane.key, data_pane=pane.key, tabindex=0, **heard))
        return node(f"div.rb-panes.{'rb-uneven' * bool(large)}", drawn, data_count=len(keys))


def _tool(sign: str, name: str, do: str, value: str = "") -> Node:
    return node("button", sign, name, data_do=do, data_value=value, title=name, aria_label=name)


def _enlarge(key: str) -> Node:
    return _tool("⤢", "Make this view the large one", "enlarge", key)
