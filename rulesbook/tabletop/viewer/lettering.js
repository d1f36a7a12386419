// The labels and halos of a 3D picture: page elements that follow their points, and never overprint.

/**
 * @typedef {import("./lens.js").Lens} Lens
 * @typedef {{ left: number, top: number, width: number, height: number }} Box
 * @typedef {{ key: string, x: number, y: number, radius: number }} Disc where a craft is on the screen
 * @typedef {{ id: string, el: HTMLElement, at: number[], key: string, lead: HTMLElement, isNote: boolean, box: Box, spot: number }} Label
 */

// Where a label may lie about its point, best first: across, down, and the length of the line that leads to it.
const SIDES = [[0, -1], [0, 1], [1, 0], [-1, 0], [0.7, -0.7], [-0.7, -0.7], [0.7, 0.7], [-0.7, 0.7]];
const SPOTS = [0, 14, 28].flatMap((lead) => SIDES.map((side) => [...side, lead]));

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

/** @type {(x: number, y: number, width: number, height?: number) => Box} */
const boxAt = (x, y, width, height = width) => ({ left: x - width / 2, top: y - height / 2, width, height });

export class Lettering {
  el = Object.assign(document.createElement("div"), { className: "rb-solid-lettering" });
  /** @type {Label[]} */
  #labels = [];
  /** @type {{ el: HTMLElement, key: string }[]} */
  #halos = [];
  /** @type {unknown} */
  #written;

  /** @param {import("./unfold.js").Drawing} drawing @param {import("./unfold.js").Shapes} shapes */
  write(drawing, { fit }) {
    if (drawing === this.#written) return;
    const { labels, halos, colours } = (this.#written = drawing);
    /** @type {(className: string, colour: string, textContent?: string) => HTMLElement} */
    const make = (className, colour, textContent = "") => {
      const el = Object.assign(document.createElement("span"), { className, textContent });
      el.style.color = colour;
      return el;
    };
    // Laying out new elements is the costly part, so those that read the same are kept.
    const old = new Map(this.#labels.map((label) => [label.id, label]));
    const isRinged = (/** @type {string} */ key) => Number(halos.some((halo) => halo[1] === key));
    this.#labels = [...labels]
      .sort((a, b) => isRinged(b[4]) - isRinged(a[4]) || b[3] - a[3])
      .map(([ink, at, text, priority, key]) => {
        const colour = colours[ink];
        const id = JSON.stringify([colour, text, priority, key]);
        const kept = old.get(id);
        old.delete(id);
        if (kept) return { ...kept, at: fit(at) };
        const [lead, el] = [make("rb-solid-lead", colour), make(priority ? "rb-solid-label" : "rb-solid-note", colour, text)];
        return { id, el, lead, at: fit(at), key, isNote: !priority, box: boxAt(0, 0, 0), spot: 0 };
      });
    const shown = new Set(this.#labels.flatMap(({ el, lead }) => [el, lead]));
    for (const el of [...this.el.querySelectorAll("span")]) if (!shown.has(el)) el.remove();
    this.#halos = halos.map(([colour, key]) => ({ el: make("rb-solid-halo", colour), key }));
    this.el.prepend(...this.#halos.map(({ el }) => el));
    this.el.append(...[...shown].filter((el) => !el.parentNode));
    for (const label of this.#labels) {
      if (!label.box.width) label.box = boxAt(0, 0, label.el.offsetWidth + 1, label.el.offsetHeight + 1);
    }
  }

  /** @param {Lens} lens @param {Disc[]} discs */
  place(lens, discs) {
    const radii = new Map(discs.map(({ key, radius }) => [key, 0.62 * radius]));
    for (const { el, key } of this.#halos) {
      const disc = discs.find((found) => found.key === key);
      el.hidden = !disc;
      if (!disc) continue;
      const radius = 1.05 * disc.radius + 4;
      radii.set(key, radius);
      el.style.width = el.style.height = `${2 * radius}px`;
      el.style.translate = `${disc.x - radius}px ${disc.y - radius}px`;
    }

    const taken = discs.map(({ x, y, radius }) => boxAt(x, y, 1.1 * radius));
    /** @param {Box} box */
    const isFree = (box) =>
      Math.min(box.left, box.top, lens.width - box.left - box.width, lens.height - box.top - box.height) >= 0 &&
      !taken.some((other) => overlap(box, other));
    for (const label of this.#labels) {
      const [x, y] = lens.project(label.at);
      const { width, height } = label.box;
      const gap = (radii.get(label.key) ?? 3) + 1;
      const boxes = (label.isNote ? [[0, 0, 0]] : SPOTS).map(([across, down, lead]) => {
        const [right, below] = [across * (gap + lead), down * (gap + lead)];
        return boxAt(x + right + (Math.sign(across) * width) / 2, y + below + (Math.sign(down) * height) / 2, width, height);
      });
      // It keeps a near spot while it can, so that it does not flit about as the view turns.
      const box = [boxes[label.spot % SIDES.length], ...boxes].find(isFree);
      label.el.style.visibility = label.lead.style.visibility = box ? "" : "hidden";
      if (!box) continue;
      Object.assign(label, { box, spot: boxes.indexOf(box) });
      taken.push(box);
      const [across, down, lead] = SPOTS[label.spot];
      label.el.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
      Object.assign(label.lead.style, {
        translate: `${x + across * gap}px ${y + down * gap}px`,
        rotate: `${Math.atan2(down, across)}rad`,
        width: `${lead}px`,
      });
    }
  }

  /** The key of the craft whose label is on a pixel. @param {number} x @param {number} y */
  keyAt(x, y) {
    return this.#labels.find(({ el, box }) => !el.style.visibility && overlap(box, boxAt(x, y, 1)))?.key;
  }
}
