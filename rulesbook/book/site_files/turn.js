// Paints each stored 3D drawing (see Exhibit.frozen) on a canvas, farthest shapes first.

import { Viewer } from "../../tabletop/viewer/viewer.js";

/** @param {number[]} tint */
const css = ([red, green, blue, opacity]) => `rgb(${255 * red} ${255 * green} ${255 * blue} / ${opacity})`;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("../../tabletop/viewer/unfold.js").Shapes} shapes
 * @param {import("../../tabletop/viewer/lens.js").Lens} lens
 */
function paintCanvas(canvas, { faces, strokes }, lens) {
  Object.assign(canvas, { width: lens.width * devicePixelRatio, height: lens.height * devicePixelRatio });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const shapes = [
    ...faces.map(({ corners, tint }) => ({ corners, tint, width: 0 })),
    ...strokes.map(({ from, to, tint, width }) => ({ corners: from === to ? [from] : [from, to], tint, width })),
  ].map((shape) => {
    const pixels = shape.corners.map((corner) => lens.project(corner));
    return { ...shape, pixels, nearness: Math.min(...pixels.map(([, , scale]) => scale)) };
  });
  for (const { pixels, tint, width } of shapes.sort((a, b) => a.nearness - b.nearness)) {
    pen.fillStyle = pen.strokeStyle = css(tint);
    pen.lineWidth = width || 0.5; // an edge closes the seams between faces
    pen.beginPath();
    if (pixels.length === 1) pen.arc(pixels[0][0], pixels[0][1], width / 2, 0, 2 * Math.PI);
    else for (const [x, y] of pixels) pen.lineTo(x, y);
    if (pixels.length !== 2) pen.fill();
    if (pixels.length !== 1) pen.stroke();
  }
}

/** @param {HTMLElement} el */
function canvasViewer(el) {
  const canvas = el.appendChild(document.createElement("canvas"));
  canvas.style.width = canvas.style.height = "100%";
  return new Viewer(el, (shapes, lens) => paintCanvas(canvas, shapes, lens));
}

for (const el of document.querySelectorAll("[data-scene]")) {
  if (el instanceof HTMLElement) canvasViewer(el).show(el.dataset.scene ?? "");
}
