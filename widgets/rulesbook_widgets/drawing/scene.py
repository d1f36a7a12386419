"""A 3D scene. This is the only module that knows pythreejs.

The browser's cost is per model touched, not per shape. So a drawing goes as one short message, and scene.js unfolds it
into three meshes: what is solid, what can be seen through, and the lines.
"""

from pathlib import Path
from typing import Any

import ipywidgets as w
import numpy as np
import pythreejs as three
from anywidget import AnyWidget
from traitlets import Instance, Unicode

from rulesbook.tabletop import viewer

_FACES = {
    "vertexShader": """
attribute vec4 tint; varying vec4 shade;
void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); shade = tint; }""",
    "fragmentShader": "varying vec4 shade; void main() { gl_FragColor = shade; }",
}

# WebGL's own lines are one jagged pixel wide. A stroke runs from `position` to `other`, and `nib` has this corner's end
# and side, and the width. `screen` is the width, the height and the dots to a pixel.
_STROKES = {
    "vertexShader": """
attribute vec3 other, nib; attribute vec4 tint; uniform vec3 screen; varying vec4 shade, edge;
vec3 seen(vec3 point) { vec4 p = projectionMatrix * modelViewMatrix * vec4(point, 1.0); return p.xyz / p.w; }
void main() {
  vec3 from = seen(position), to = seen(other), end = nib.x < 0.0 ? from : to;
  bool isDot = position == other;
  vec2 way = isDot ? vec2(1.0, 0.0) : normalize((to - from).xy * screen.xy + 1e-6);
  vec2 spread = vec2(isDot ? nib.x : 0.0, nib.y) * (nib.z / 2.0 + 1.0);
  vec2 shift = spread.x * way + spread.y * vec2(-way.y, way.x);
  gl_Position = vec4(end.xy + 2.0 * shift / screen.xy, end.z - 0.0006, 1.0);
  shade = tint; edge = vec4(spread, nib.z / 2.0, screen.z);
}""",
    "fragmentShader": """
varying vec4 shade, edge;
void main() {
  gl_FragColor = vec4(shade.rgb, shade.a * clamp(0.5 + (edge.z - length(edge.xy)) * edge.w, 0.0, 1.0));
}""",
    "uniforms": {"screen": {"value": [1, 1, 1]}},
}


def _mesh(shaders: dict[str, Any], layer: int, **widths: int) -> three.Mesh:
    """An empty mesh, with attributes of these widths. Only layer 0 hides what lies behind it."""
    attributes = {
        name: three.BufferAttribute(np.zeros((3, width), dtype=np.float32), normalized=False)
        for name, width in {"position": 3, "tint": 4, **widths}.items()
    }
    material = three.ShaderMaterial(**shaders, side="DoubleSide", transparent=layer > 0, depthWrite=layer == 0)
    return three.Mesh(three.BufferGeometry(attributes=attributes), material, frustumCulled=False, renderOrder=layer)


def _renderer() -> three.Renderer:
    meshes = [_mesh(_FACES, 0), _mesh(_FACES, 1), _mesh(_STROKES, 2, other=3, nib=3)]
    camera = three.PerspectiveCamera(up=(0, 0, 1), near=0.5, far=10)
    return three.Renderer(
        three.Scene(children=meshes, background=None), camera, antialias=True, alpha=True, clearOpacity=0
    )


class Scene(AnyWidget):
    """Fills the box that it is put in. The table's page sets `drawing`, so that it keeps step with a playback."""

    _esm = viewer.script(Path(__file__).with_suffix(".js"))
    _css = viewer.STYLE
    drawing = Unicode().tag(sync=True)
    renderer = Instance(three.Renderer).tag(sync=True, **w.widget_serialization)

    def __init__(self) -> None:
        super().__init__(renderer=_renderer(), layout={"width": "100%", "height": "100%"})
