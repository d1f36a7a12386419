// Paints a drawing with the pythreejs objects that scene.py made.

import { Viewer } from "../../../rulesbook/tabletop/viewer/viewer.js";

/**
 * @typedef {import("../../../rulesbook/tabletop/viewer/unfold.js").Shapes} SceneShapes
 * @typedef {import("../../../rulesbook/tabletop/viewer/lens.js").Lens} SceneLens
 * @typedef {{ drawing: string, renderer: string }} Traits
 */

// A stroke is two triangles, which the shader spreads to its width. These are their corners: which end, which side.
const STROKE_CORNERS = [[-1, -1], [-1, 1], [1, 1], [-1, -1], [1, 1], [1, -1]];

/** Empty an attribute to hold so many vertices, and return a function that adds one. @param {any} attribute */
function refill(attribute, /** @type {number} */ vertices) {
  const values = new Float32Array(vertices * attribute.itemSize);
  let filled = 0;
  attribute.setArray(values);
  attribute.needsUpdate = true;
  return (/** @type {number[]} */ vertex) => {
    for (let i = 0; i < vertex.length; i++) values[filled++] = vertex[i];
  };
}

/** @param {any} mesh @param {SceneShapes["faces"]} faces */
function fillFaces({ geometry }, faces) {
  const vertices = faces.reduce((sum, { corners }) => sum + 3 * (corners.length - 2), 0);
  const [position, tint] = ["position", "tint"].map((name) => refill(geometry.attributes[name], vertices));
  for (const face of faces) {
    for (let i = 2; i < face.corners.length; i++) {
      position(face.corners[0]);
      position(face.corners[i - 1]);
      position(face.corners[i]);
      for (let corner = 0; corner < 3; corner++) tint(face.tint);
    }
  }
}

/** @param {any} mesh @param {SceneShapes["strokes"]} strokes */
function fillStrokes({ geometry }, strokes) {
  const names = ["position", "other", "tint", "nib"];
  const [position, other, tint, nib] = names.map((name) => refill(geometry.attributes[name], 6 * strokes.length));
  for (const stroke of strokes) {
    for (const [end, side] of STROKE_CORNERS) {
      position(stroke.from);
      other(stroke.to);
      tint(stroke.tint);
      nib([end, side, stroke.width]);
    }
  }
}

/** @param {any} view pythreejs's view of a renderer @param {SceneLens} lens */
function aim({ model, camera }, { width, height, middle, focalLength, position, pivot }) {
  model.set({ _width: width, _height: height });
  camera.position.set(...position);
  camera.lookAt(...pivot);
  camera.fov = (360 / Math.PI) * Math.atan(height / 2 / focalLength);
  camera.aspect = width / height;
  camera.setViewOffset(width, height, width / 2 - middle[0], height / 2 - middle[1], width, height);
}

/** @type {import("@anywidget/types").Render<Traits>} */
async function render({ model, el }) {
  const manager = /** @type {any} */ (model.widget_manager);
  const renderer = await manager.get_model(model.get("renderer").replace("IPY_MODEL_", ""));
  renderer.set("_pause_autorender", true); // it is painted once, when the labels are placed
  const view = await manager.create_view(renderer);
  const [solid, glass, ink] = view.scene.children;
  const stage = el.appendChild(document.createElement("div"));
  stage.append(view.el);

  /** @type {SceneShapes | undefined} */
  let painted;
  const viewer = new Viewer(stage, (shapes, lens) => {
    if (shapes !== painted) {
      fillFaces(solid, shapes.faces.filter(({ tint }) => tint[3] === 1));
      fillFaces(glass, shapes.faces.filter(({ tint }) => tint[3] < 1));
      fillStrokes(ink, shapes.strokes);
      painted = shapes;
    }
    ink.material.uniforms.screen.value = [lens.width, lens.height, devicePixelRatio];
    aim(view, lens);
    view.renderScene();
  });
  const show = () => viewer.show(model.get("drawing"));
  model.on("change:drawing", show);
  show();
  return () => {
    viewer.close();
    view.remove();
  };
}

export default { render };
