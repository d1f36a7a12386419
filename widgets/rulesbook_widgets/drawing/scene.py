"""A 3D scene. This is the only module that knows pythreejs.

Whatever is drawn goes into two merged geometries, since the browser's cost is per model, not per shape.
"""

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import combinations, pairwise, product
from typing import Any

import numpy as np
import pythreejs as three

from rulesbook_widgets.drawing.lettering import strokes

Point = Sequence[float]
Triangle = tuple[Point, Point, Point]
Tint = tuple[float, ...]

SPACE = "#0d1321"
EYE = (1.35, -4.3, 1.75)  # z is up, and what is drawn should fit within 1 of the origin
_FOV = 40

_TIPS = ((0, 0, 1.5), (1.3, 0, -0.7), (-0.65, 1.13, -0.7), (-0.65, -1.13, -0.7))


def _cube() -> list[Triangle]:
    faces = [
        [(*c[:axis], side, *c[axis:]) for c in product((-0.8, 0.8), repeat=2)]
        for axis in range(3)
        for side in (-0.8, 0.8)
    ]
    return [triangle for a, b, c, d in faces for triangle in ((a, b, c), (b, c, d))]


# By the name of the flat marker that each one looks like.
_SOLIDS: dict[str, Any] = {
    "square": np.array(_cube()),
    "triangle-up": np.array(list(combinations(_TIPS, 3))),
    "triangle-down": -np.array(list(combinations(_TIPS, 3))),
    "diamond": 1.3 * np.array([((x, 0, 0), (0, y, 0), (0, 0, z)) for x, y, z in product((-1, 1), repeat=3)]),
}

# `ink` packs a colour and a `nudge`, which moves a vertex by pixels, so lettering always faces the reader.
_VERTEX_SHADER = """
attribute vec2 ink; uniform vec2 screen; varying vec3 shade;
void main() {
  vec3 tint = mod(floor(ink.x / vec3(65536.0, 256.0, 1.0)), 256.0) / 255.0;
  vec2 nudge = vec2(floor(ink.y / 2048.0), mod(ink.y, 2048.0)) - 1024.0;
  vec4 p = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  if (ink.y > 0.0 && nudge != vec2(0.0)) {
    vec2 pixel = floor((p.xy / p.w + 1.0) * 0.5 * screen) + 0.5 + nudge;
    p = vec4(pixel / screen * 2.0 - 1.0, -0.99, 1.0);
  }
  gl_Position = p; shade = tint;
}"""
_FRAGMENT_SHADER = "varying vec3 shade; void main() { gl_FragColor = vec4(shade, 1.0); }"


_RIGHT = np.cross((0, 0, 1), EYE) / np.hypot(*EYE[:2])
_UP = np.cross(EYE, _RIGHT) / np.linalg.norm(EYE)


def as_first_seen(point: Point) -> tuple[float, float]:
    """How far right and up a point lies, before the reader turns the scene."""
    return float(_RIGHT @ point), float(_UP @ point)


@cache
def _rgb(colour: str, strength: float = 1) -> Tint:
    """A colour, faded into the background as `strength` falls to 0."""
    channels = ((int(colour[i : i + 2], 16), int(SPACE[i : i + 2], 16)) for i in (1, 3, 5))
    return tuple((strength * front + (1 - strength) * back) / 255 for front, back in channels)


class Drawing:
    """Solids, lines and labels, in the caller's units. `size` is the distance from `centre` to the edge of the view."""

    def __init__(self, centre: Point = (0, 0, 0), size: float = 1) -> None:
        self.centre, self.size = centre, size
        self.triangles: list[Any] = []
        self.face_tints: list[Tint] = []
        self.face_keys: list[Hashable] = []
        self.lines: list[tuple[Tint, list[Point]]] = []
        self.labels: list[tuple[Tint, Point, str, tuple[int, int]]] = []

    def solid(
        self, shape: str, at: Point, radius: float, colour: str, key: Hashable = None, strength: float = 1
    ) -> None:
        """A marker. A click on it reports `key`."""
        self.surface(_SOLIDS.get(shape, _SOLIDS["diamond"]) * radius + at, colour, key, strength)

    def surface(self, triangles: Sequence[Triangle], colour: str, key: Hashable = None, strength: float = 1) -> None:
        self.triangles.append(triangles)
        self.face_tints += [_rgb(colour, strength)] * len(triangles)
        self.face_keys += [key] * len(triangles)

    def line(self, points: Iterable[Point], colour: str, strength: float = 1) -> None:
        self.lines.append((_rgb(colour, strength), list(points)))

    def label(
        self, at: Point, text: str, colour: str = "#ffffff", strength: float = 1, shift: tuple[int, int] = (8, 5)
    ) -> None:
        """Capital letters and digits, `shift` pixels from a point."""
        self.labels.append((_rgb(colour, strength), at, text, shift))

    def faces(self) -> tuple[Any, Any]:
        """The triangles, fitted to the view, and their colours. They are shaded here, so the scene needs no lights."""
        triangles = self.fitted(np.concatenate([*self.triangles, np.zeros((1, 3, 3))]))
        normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
        facing = np.abs(normals @ (0.25, -0.45, 0.86)) / (np.linalg.norm(normals, axis=1) + 1e-12)
        return triangles, np.array([*self.face_tints, (0, 0, 0)]) * (0.7 + 0.45 * facing[:, None])

    def ink(self) -> tuple[Any, Any, Any]:
        """The fitted ends of every line segment, lettering included, with their colours and nudges."""
        runs: list[tuple[Tint, list[Point]]] = [(_rgb(SPACE), [self.centre] * 2)]
        runs += [(tint, [end for segment in pairwise(points) for end in segment]) for tint, points in self.lines]
        nudges = [np.zeros((sum(len(ends) for _, ends in runs), 2))]
        for tint, at, text, shift in self.labels:
            nudges.append(np.reshape(strokes(text), (-1, 2)) + shift)
            runs.append((tint, [at] * len(nudges[-1])))
        tints = np.repeat([tint for tint, _ in runs], [len(ends) for _, ends in runs], axis=0)
        return self.fitted([end for _, ends in runs for end in ends]), tints, np.concatenate(nudges)

    def fitted(self, points: Any) -> Any:
        return (np.asarray(points, dtype=float) - self.centre) / self.size


def _attribute(width: int) -> three.BufferAttribute:
    return three.BufferAttribute(np.zeros((6, width), dtype=np.float32), normalized=False)


def _hex(tint: Iterable[float]) -> str:
    return "#" + "".join(f"{min(255, round(255 * channel)):02x}" for channel in tint)


class _Renderer(three.Renderer):  # type: ignore[misc]
    drawing = Drawing()

    def frozen(self) -> str:
        """The drawing as JSON, which the static edition's turn.js draws and turns."""
        drawing = self.drawing

        def fitted(points: Any) -> Any:
            return (drawing.fitted(points).round(3) + 0.0).tolist()

        triangles, shades = drawing.faces()
        scene = {
            "width": self.width,
            "height": self.height,
            "eye": EYE,
            "fov": _FOV,
            "background": SPACE,
            "faces": list(zip(map(_hex, shades), (triangles.round(3) + 0.0).tolist(), strict=True)),
            "lines": [(_hex(tint), fitted(points)) for tint, points in drawing.lines if points],
            "labels": [(_hex(tint), fitted(at), text, shift) for tint, at, text, shift in drawing.labels],
        }
        return json.dumps(scene, separators=(",", ":"))


class Scene:
    """Show `widget`, and call `draw` with each new drawing. `on_pick` gets the key of a solid that is clicked."""

    def __init__(self, width: int, height: int, on_pick: Callable[[Any], None] = lambda key: None) -> None:
        self._on_pick = on_pick
        self._faces = three.BufferGeometry(attributes={"position": _attribute(3), "color": _attribute(3)})
        self._lines = three.BufferGeometry(attributes={"position": _attribute(3), "ink": _attribute(2)})
        solids = three.Mesh(
            self._faces, three.MeshBasicMaterial(vertexColors="VertexColors", side="DoubleSide"), frustumCulled=False
        )
        pen = three.ShaderMaterial(
            vertexShader=_VERTEX_SHADER,
            fragmentShader=_FRAGMENT_SHADER,
            uniforms={"screen": {"value": [width, height]}},
        )
        camera = three.PerspectiveCamera(position=EYE, up=(0, 0, 1), fov=_FOV, aspect=width / height, near=0.05, far=60)
        self.picker = three.Picker(controlling=solids, event="click")
        self.picker.observe(self._picked, "point")
        self.widget = _Renderer(
            scene=three.Scene(
                children=[solids, three.LineSegments(self._lines, pen, frustumCulled=False)], background=SPACE
            ),
            camera=camera,
            controls=[three.OrbitControls(controlling=camera), self.picker],
            width=width,
            height=height,
        )

    def draw(self, drawing: Drawing) -> None:
        self.widget.drawing = drawing
        triangles, shades = drawing.faces()
        ends, tints, nudges = drawing.ink()
        # Each array is a message, and each message may cost a frame, so they go in one burst and as few as can be.
        ink = np.stack([(255 * tints).round() @ (65536, 256, 1), (nudges + 1024) @ (2048, 1)], axis=1)
        if _fill(self._faces, position=triangles.reshape(-1, 3), color=shades.repeat(3, axis=0)):
            self._faces.exec_three_obj_method("computeBoundingSphere")  # or clicks miss
        _fill(self._lines, position=ends, ink=ink)

    def _picked(self, _: object) -> None:
        face, keys = self.picker.faceIndex, self.widget.drawing.face_keys
        if self.picker.object is not None and face is not None and face < len(keys) and keys[face] is not None:
            self._on_pick(keys[face])


def _fill(geometry: three.BufferGeometry, **arrays: Any) -> bool:
    """Send the arrays that have changed, and say whether any had."""
    changed = False
    for name, values in arrays.items():
        # Padding to a round length keeps the attributes in step while the browser takes them one by one.
        attribute, given = geometry.attributes[name], np.asarray(values, dtype=np.float32)
        length = max(len(attribute.array), -(-len(given) // 1536) * 1536)
        padded = np.zeros((length, given.shape[1]), dtype=np.float32)
        padded[: len(given)] = given
        if not np.array_equal(attribute.array, padded):
            attribute.array, changed = padded, True
    return changed
