// Where the reader looks from, and so where each point falls on the screen.

import { dot, plus } from "./unfold.js";

/** @typedef {import("./unfold.js").Point} Point */

const DISTANCE = 4.2;
const MARGIN = 18; // pixels kept clear for the figures of a scale
const MOST_ZOOM = 6;

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class Lens {
  width = 1;
  height = 1;
  turn = 0;
  tilt = 0;
  zoom = 1;
  pivot = [0, 0, 0];
  /** The pixel on which the pivot falls. */
  middle = [0, 0];
  #focus = 1;
  #axes = [[1, 0, 0], [0, 0, 1], [0, -1, 0]]; // right, up and towards the reader

  /** In pixels. */
  get focalLength() {
    return this.#focus * this.zoom;
  }

  get position() {
    return plus(this.pivot, this.#axes[2], DISTANCE);
  }

  /** Look at the whole picture from this direction. @param {Point} eye */
  lookFrom([x, y, z]) {
    Object.assign(this, { turn: Math.atan2(x, -y), tilt: Math.atan2(z, Math.hypot(x, y)), zoom: 1, pivot: [0, 0, 0] });
    this.swing(0, 0);
  }

  /**
   * Fill the screen with a box as it is seen from `eye`.
   * @param {Point} corner the highest
   * @param {Point} eye
   * @param {import("./unfold.js").Craft[]} craft
   */
  frame(corner, eye, craft) {
    const first = new Lens();
    first.lookFrom(eye);
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => corner.map((part, axis) => ((i >> axis) & 1 ? part : -part)));
    // The front edge looks widest and holds least, so a narrow screen may cut its ends, but never a craft.
    const across = corners.map(([x, y, z]) => first.project([x, y < 0 ? y / 5 : y, z])[0]);
    for (const { at, size } of craft.filter((it) => it.at.every((part, axis) => Math.abs(part) <= corner[axis]))) {
      const [x, , scale] = first.project(at);
      across.push(x - (size * scale) / 2, x + (size * scale) / 2);
    }
    const down = corners.map((point) => first.project(point)[1]);
    const spans = [across, down].map((pixels) => [Math.min(...pixels), Math.max(...pixels)]);
    const room = [this.width, this.height];
    this.#focus = Math.min(...spans.map(([low, high], axis) => Math.max(1, room[axis] - 2 * MARGIN) / (high - low)));
    this.middle = spans.map(([low, high], axis) => (room[axis] - this.#focus * (low + high)) / 2);
  }

  /** @param {number} turn @param {number} tilt in radians */
  swing(turn, tilt) {
    this.turn += turn;
    this.tilt = clamp(this.tilt + tilt, -1.55, 1.55);
    const [sin, cos, rise, run] = [Math.sin(this.turn), Math.cos(this.turn), Math.sin(this.tilt), Math.cos(this.tilt)];
    this.#axes = [[cos, sin, 0], [-sin * rise, cos * rise, run], [sin * run, -cos * run, rise]];
  }

  /** Zoom, keeping a pixel still. Zooming right out centres the picture again. @param {number} by @param {number[]} pixel */
  magnify(by, [x, y] = this.middle) {
    const [right, up] = this.#axes;
    const zoom = clamp(this.zoom * by, 1, MOST_ZOOM);
    const slide = ((1 - this.zoom / zoom) * DISTANCE) / this.focalLength;
    const pivot = plus(plus(this.pivot, right, slide * (x - this.middle[0])), up, slide * (this.middle[1] - y));
    this.pivot = plus([0, 0, 0], pivot, Math.min(1, (1 - 1 / zoom) / (Math.sqrt(dot(pivot, pivot)) || 1)));
    this.zoom = zoom;
  }

  /** A point's pixel, and how many pixels long a unit looks there. @param {Point} point */
  project(point) {
    const [right, up, back] = this.#axes;
    const offset = plus(point, this.pivot, -1);
    const scale = this.focalLength / Math.max(0.05, DISTANCE - dot(offset, back));
    return [this.middle[0] + scale * dot(offset, right), this.middle[1] - scale * dot(offset, up), scale];
  }
}
