// Unfolds a drawing (see solids.py) into shaded faces and straight strokes, within about 1 of the origin.

/**
 * @typedef {number[]} Point
 * @typedef {number[]} Tint red, green, blue and opacity, each from 0 to 1
 * @typedef {[ribs: Point[][], paint: string]} Part
 *
 * @typedef {object} Drawing A colour that is a number is a place in `colours`.
 * @property {string} title
 * @property {Point[]} box
 * @property {Point} eye
 * @property {string} sky
 * @property {boolean} stars
 * @property {string[]} colours
 * @property {Part[][]} models
 * @property {[colour: number, strength: number, model: number, places: Point[], size: number, heading: Point, key: string][]} solids
 * @property {[colour: number, strength: number, width: number, dashed: number, points: Point[], step?: Point, count?: number][]} lines
 * @property {[colour: number, strength: number, width: number, dashed: number, centre: Point, radius: number, axis: Point][]} rings
 * @property {[colour: number, strength: number, width: number, places: Point[]][]} dots
 * @property {[colour: number, at: Point, text: string, priority: number, key: string][]} labels
 * @property {[colour: string, key: string][]} halos
 *
 * @typedef {{ corners: Point[], tint: Tint }} Face
 * @typedef {{ from: Point, to: Point, tint: Tint, width: number }} Stroke a dot, if its ends are the same
 * @typedef {{ key: string, at: Point, size: number }} Craft
 * @typedef {{ faces: Face[], strokes: Stroke[], craft: Craft[], fit: (point: Point) => Point }} Shapes
 */

/** @type {(a: Point, b: Point, times?: number) => Point} */
export const plus = (a, b, times = 1) => [a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]];
/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Point, b: Point) => Point} */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Point) => Point} */
const unit = (a) => plus([0, 0, 0], a, 1 / (Math.sqrt(dot(a, a)) || 1));

const LIGHT = unit([-0.3, -0.5, 0.8]);
const DASH = 0.026;
const FARTHEST = 2.6; // any further, and a line could pass behind the eye

/** Ahead, to port and up, for something that points along `heading` and does not bank. @param {Point} heading */
function axes(heading) {
  const ahead = heading.some(Boolean) ? unit(heading) : [1, 0, 0];
  const port = ahead[0] || ahead[1] ? unit(cross([0, 0, 1], ahead)) : [0, 1, 0];
  return [ahead, port, cross(ahead, port)];
}

/** The polygons of a part: its two ends, and the panels between its ribs. @param {Point[][]} ribs */
function panels(ribs) {
  const isStrip = ribs[0].length === 2; // it has no ends, and only one side
  const found = isStrip ? [] : [...new Set([ribs[0], ribs[ribs.length - 1]])];
  ribs.slice(1).forEach((rib, r) => {
    (isStrip ? [rib[0]] : rib).forEach((corner, i) => {
      const next = (i + 1) % rib.length;
      found.push([ribs[r][i], ribs[r][next], rib[next], corner]);
    });
  });
  return found;
}

/** @type {(corners: Point[]) => Point} */
const normalOf = ([a, b, c, d = a]) => unit(cross(plus(c, a, -1), plus(d, b, -1)));

/** The inked stretches of a line, as pairs of ends. @param {Point[]} points @param {boolean} isDashed */
function stretches(points, isDashed) {
  const found = [];
  let gone = 0;
  for (let i = 1; i < points.length; i++) {
    const [from, to] = [points[i - 1], points[i]];
    const way = plus(to, from, -1);
    const length = Math.sqrt(dot(way, way));
    if (!length || Math.max(dot(from, from), dot(to, to)) > FARTHEST ** 2) continue;
    if (!isDashed) found.push([from, to]);
    for (let start = -(gone % (1.7 * DASH)); isDashed && start < length; start += 1.7 * DASH) {
      const ends = [Math.max(0, start), Math.min(length, start + DASH)];
      if (ends[0] < ends[1]) found.push(ends.map((along) => plus(from, way, along / length)));
    }
    gone += length;
  }
  return found;
}

/**
 * @param {Drawing} drawing
 * @param {(colour: string) => Tint} resolve
 * @returns {Shapes}
 */
export function unfold(drawing, resolve) {
  const [low, high] = drawing.box;
  const diagonal = plus(high, low, -1);
  const centre = plus(low, diagonal, 0.5);
  const scale = 2 / Math.sqrt(dot(diagonal, diagonal));
  /** @param {Point} point */
  const fit = (point) => plus([0, 0, 0], plus(point, centre, -1), scale);
  /** @type {(colour: string, strength: number) => Tint} */
  const tinted = (colour, strength) => resolve(colour).map((part, i) => (i === 3 ? part * strength : part));
  /** @type {Shapes} */
  const shapes = { faces: [], strokes: [], craft: [], fit };

  const models = drawing.models.map((parts) =>
    parts.map(([ribs, paint]) => ({ paint, sides: panels(ribs).map((corners) => ({ corners, normal: normalOf(corners) })) })),
  );
  for (const [colour, strength, model, places, size, heading, key] of drawing.solids) {
    const turned = axes(heading);
    const light = turned.map((axis) => dot(axis, LIGHT)); // faces are shaded here, so a painter needs no lamps
    const rows = [0, 1, 2].map((i) => turned.map((axis) => (axis[i] * size * scale) / 100));
    for (const at of places.map(fit)) {
      /** @param {Point} corner */
      const placed = (corner) => [at[0] + dot(rows[0], corner), at[1] + dot(rows[1], corner), at[2] + dot(rows[2], corner)];
      if (key) shapes.craft.push({ key, at, size: size * scale });
      for (const { paint, sides } of models[model]) {
        const [red, green, blue, opacity] = tinted(paint || drawing.colours[colour], strength);
        for (const { corners, normal } of sides) {
          const lit = 0.56 + 0.55 * Math.abs(dot(normal, light));
          shapes.faces.push({ corners: corners.map(placed), tint: [red * lit, green * lit, blue * lit, opacity] });
        }
      }
    }
  }

  /** @type {(colour: number, strength: number, width: number, dashed: number, points: Point[]) => void} */
  const trace = (colour, strength, width, dashed, points) => {
    const tint = tinted(drawing.colours[colour], strength);
    for (const [from, to] of stretches(points.map(fit), !!dashed)) shapes.strokes.push({ from, to, tint, width });
  };
  for (const [colour, strength, width, dashed, points, step = [0, 0, 0], count = 1] of drawing.lines) {
    for (let i = 0; i < count; i++) trace(colour, strength, width, dashed, points.map((point) => plus(point, step, i)));
  }
  for (const [colour, strength, width, dashed, middle, radius, axis] of drawing.rings) {
    const [, across, up] = axes(axis);
    const angles = Array.from({ length: 65 }, (_, i) => (i * Math.PI) / 32);
    const points = angles.map((a) => plus(plus(middle, across, radius * Math.cos(a)), up, radius * Math.sin(a)));
    trace(colour, strength, width, dashed, points);
  }
  for (const [colour, strength, width, places] of drawing.dots) {
    const tint = tinted(drawing.colours[colour], strength);
    for (const at of places.map(fit)) shapes.strokes.push({ from: at, to: at, tint, width });
  }
  return shapes;
}
