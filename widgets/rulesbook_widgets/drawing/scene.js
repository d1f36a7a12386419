// Paints a drawing with the pythreejs objects that scene.py made.

import { Viewer } from "../../../rulesbook/tabletop/viewer/viewer.js";

/**
 * @typedef {import("../../../rulesbook/tabletop/viewer/unfold.js").Shapes} SceneShapes
 * @typedef {import("../../../rulesbook/tabletop/viewer/lens.js").Lens} SceneLens
 * @typedef {{ drawing: string, renderer: string }} Traits
 */

// A stroke is two triangles, which the shader spreads to its width. These are their corners: which end, which side.
const STROKE_CORNERS = [[-1, -1], [-1, 1], [1, 1], [-1, -1], [1, 1], [1, -1]];

/** @param {any} mesh @param {Record<string, number[]>} arrays */
function fill(mesh, arrays) {
  for (const [name, values] of Object.entries(arrays)) {
    const attribute = mesh.geometry.attributes[name];
    attribute.setArray(new Float32Array(values));
    attribute.needsUpdate = true;
  }
}

/** @param {any} mesh @param {SceneShapes["faces"]} faces */
function fillFaces(mesh, faces) {
  const [position, tints] = /** @type {number[][]} */ ([[], []]);
  for (const { corners, tint } of faces) {
    for (let i = 2; i < corners.length; i++) {
      position.push(...corners[0], ...corners[i - 1], ...corners[i]);
      tints.push(...tint, ...tint, ...tint);
    }
  }
  fill(mesh, { position, tint: tints });
}

/** @param {any} mesh @param {SceneShapes["strokes"]} strokes */
function fillStrokes(mesh, strokes) {
  const [position, other, tints, nib] = /** @type {number[][]} */ ([[], [], [], []]);
  for (const { from, to, tint, width } of strokes) {
    for (const [end, side] of STROKE_CORNERS) {
      position.push(...from);
      other.push(...to);
      tints.push(...tint);
      nib.push(end, side, width);
    }
  }
  fill(mesh, { position, other, tint: tints, nib });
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
