// Shows a drawing in an element: it follows the element's size and theme, turns and zooms.
// The element's `data-name` is the key of the craft under the pointer, so the table hears of it as of any piece.

import { Lens } from "./lens.js";
import { Lettering } from "./lettering.js";
import { unfold } from "./unfold.js";

/** @typedef {(shapes: import("./unfold.js").Shapes, lens: Lens) => void} Paint `shapes` is new only if it changed */

const SLOP = 5; // pixels that a click may slip before it is a drag
const LEAST_TARGET = 14; // pixels from a small craft that still count as on it
const RADIANS_A_PIXEL = 1 / 140;
/** @type {Record<string, [number, number]>} */
const SWINGS = { ArrowLeft: [0.1, 0], ArrowRight: [-0.1, 0], ArrowUp: [0, -0.1], ArrowDown: [0, 0.1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8 };

export class Viewer {
  #lens = new Lens();
  #lettering = new Lettering();
  #swatch = document.createElement("i");
  #vane = Object.assign(document.createElement("i"), { className: "rb-solid-vane" });
  #watchers = [new ResizeObserver(() => this.#redraw()), new IntersectionObserver(() => this.#redraw())];
  /** @type {import("./unfold.js").Drawing | undefined} */
  #drawing;
  /** @type {import("./unfold.js").Shapes | undefined} */
  #shapes;
  /** @type {import("./lettering.js").Disc[]} */
  #discs = [];
  #frame = 0;
  #eye = "";
  #theme = "";
  #stance = ""; // of the lens, at the last painting
  /** @type {Map<string, number[]>} */
  #tints = new Map();

  /** @param {HTMLElement} el @param {Paint} paint */
  constructor(el, paint) {
    this.el = el;
    this.paint = paint;
    el.classList.add("rb-solid");
    el.setAttribute("role", "img");
    el.tabIndex = 0;
    // The vane's colour changes with the theme, however that is set. Out of sight it may change without a transition.
    this.#vane.addEventListener("transitionend", () => this.#redraw());
    el.append(this.#lettering.el, this.#swatch, this.#vane);
    for (const watcher of this.#watchers) watcher.observe(el);
    this.#followPointers();
    this.#followKeys();
  }

  /** @param {string} json a drawing, or "" for none */
  show(json) {
    const drawing = json ? JSON.parse(json) : undefined;
    // Pointing at a craft changes only the halos, which are not painted.
    const [before, after] = [this.#drawing, drawing].map((it) => JSON.stringify({ ...it, halos: [] }));
    if (before !== after) this.#shapes = undefined;
    this.#drawing = drawing;
    if (!drawing) return this.el.classList.add("rb-solid-blank");
    if (String(drawing.eye) !== this.#eye) this.#lens.lookFrom(drawing.eye);
    this.#eye = String(drawing.eye);
    this.el.style.setProperty("--rb-sky", drawing.sky);
    this.el.classList.toggle("rb-solid-stars", drawing.stars);
    this.el.setAttribute("aria-label", `${drawing.title}. Arrow keys turn it.`);
    this.#redraw();
  }

  close() {
    for (const watcher of this.#watchers) watcher.disconnect();
    cancelAnimationFrame(this.#frame);
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.#drawing && this.el.clientWidth && this.el.clientHeight) this.#draw(this.#drawing);
    });
  }

  /** @param {import("./unfold.js").Drawing} drawing */
  #draw(drawing) {
    const lens = Object.assign(this.#lens, { width: this.el.clientWidth, height: this.el.clientHeight });
    const theme = getComputedStyle(this.#vane).color;
    if (theme !== this.#theme) [this.#theme, this.#tints, this.#shapes] = [theme, new Map(), undefined];
    const isNew = !this.#shapes;
    this.#shapes ??= unfold(drawing, (colour) => this.#resolve(colour));
    this.#lettering.write(drawing, this.#shapes);
    lens.frame(this.#shapes.fit(drawing.box[1]), drawing.eye, this.#shapes.craft);
    this.#discs = this.#shapes.craft.map(({ key, at, size }) => {
      const [x, y, scale] = lens.project(at);
      return { key, x, y, radius: size * scale };
    });
    this.#lettering.place(lens, this.#discs);
    const stance = JSON.stringify(lens);
    if (!isNew && stance === this.#stance) return;
    this.#stance = stance;
    this.el.style.backgroundPosition = `${Math.round(400 * lens.turn)}px ${Math.round(-400 * lens.tilt)}px`;
    this.paint(this.#shapes, lens);
    this.el.classList.remove("rb-solid-blank");
  }

  /** A CSS colour in numbers, as the present theme has it. @param {string} colour */
  #resolve(colour) {
    if (!this.#tints.has(colour)) {
      this.#swatch.style.color = `color-mix(in srgb, ${colour}, ${colour})`; // so it reads back in one form
      const parts = getComputedStyle(this.#swatch).color.match(/\d[\d.e-]*/g) ?? [];
      this.#tints.set(colour, [...parts.map(Number), 1].slice(0, 4));
    }
    return this.#tints.get(colour) ?? [];
  }

  /** @param {{ clientX: number, clientY: number }} event */
  #pixel({ clientX, clientY }) {
    const { left, top } = this.el.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {MouseEvent} event */
  #keyAt(event) {
    const [x, y] = this.#pixel(event);
    const [nearest] = this.#discs
      .map((disc) => ({ ...disc, miss: Math.hypot(disc.x - x, disc.y - y) }))
      .filter(({ miss, radius }) => miss <= Math.max(radius, LEAST_TARGET))
      .sort((a, b) => a.miss - b.miss);
    return this.#lettering.keyAt(x, y) || nearest?.key || "";
  }

  #followPointers() {
    const { el } = this;
    /** @type {Map<number, PointerEvent>} */
    const held = new Map();
    let isDrag = false;
    /** @type {(a: MouseEvent, b: MouseEvent) => number} */
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    /** @param {string} key */
    const point = (key) => (key ? el.setAttribute("data-name", key) : el.removeAttribute("data-name"));

    el.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      el.setPointerCapture(event.pointerId);
      held.set(event.pointerId, event);
      isDrag = held.size > 1;
    });
    el.addEventListener("pointermove", (event) => {
      const last = held.get(event.pointerId);
      if (!last) return point(this.#keyAt(event));
      isDrag ||= apart(event, last) > SLOP;
      if (!isDrag) return;
      point("");
      const other = [...held.values()].find((finger) => finger !== last);
      if (other) this.#lens.magnify((apart(event, other) || 1) / (apart(last, other) || 1), this.#pixel(other));
      else this.#lens.swing((last.clientX - event.clientX) * RADIANS_A_PIXEL, (event.clientY - last.clientY) * RADIANS_A_PIXEL);
      held.set(event.pointerId, event);
      this.#redraw();
    });
    el.addEventListener("pointerup", (event) => held.delete(event.pointerId));
    el.addEventListener("pointercancel", (event) => held.delete(event.pointerId));
    el.addEventListener("pointerleave", () => point(""));
    el.addEventListener("click", (event) => {
      point(isDrag ? "" : this.#keyAt(event));
    });
    el.addEventListener("dblclick", (event) => this.#keyAt(event) || this.#reset());
    el.addEventListener(
      "wheel",
      (event) => {
        if (!event.ctrlKey && document.activeElement !== el) return; // the reader is scrolling past
        event.preventDefault();
        this.#lens.magnify(Math.exp(-event.deltaY / 400), this.#pixel(event));
        this.#redraw();
      },
      { passive: false },
    );
  }

  #followKeys() {
    this.el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrows
    this.el.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      if (event.key in SWINGS) this.#lens.swing(...SWINGS[event.key]);
      else if (event.key in ZOOMS) this.#lens.magnify(ZOOMS[event.key]);
      else if (event.key === "Home") this.#reset();
      else return;
      event.preventDefault();
      event.stopPropagation();
      this.#redraw();
    });
  }

  #reset() {
    if (this.#drawing) this.#lens.lookFrom(this.#drawing.eye);
    this.#redraw();
  }
}
