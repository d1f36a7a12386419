// Turns the mouse, fingers and keys into gestures. Panning and zooming are shown at once, and redrawn by Python after.

const SLOP = 5; // pixels that a click may wander
const REST = 90; // ms after the last turn of the wheel
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SUBJECTS = "[data-piece], [data-place], [data-name], [data-do]";

/** @typedef {Record<string, unknown> & { kind: string }} Gesture */
/** @typedef {{ clientX: number, clientY: number }} Spot */

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 */
const closest = (target, selector) =>
  /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(selector) : null);

/** @param {Element} element */
function middle(element) {
  const box = (element.querySelector(".rb-craft") ?? element).getBoundingClientRect();
  return { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
}

/**
 * @param {HTMLElement} pane
 * @param {Spot} spot
 */
function within(pane, { clientX, clientY }) {
  const box = pane.getBoundingClientRect();
  return { pane: pane.dataset.pane, x: clientX - box.x, y: clientY - box.y };
}

/**
 * @param {string} kind
 * @param {EventTarget | null} target
 * @param {Spot} spot
 * @returns {Gesture}
 */
function gestureAt(kind, target, spot) {
  const pane = closest(target, "[data-pane]");
  const data = closest(target, SUBJECTS)?.dataset ?? {};
  const subject = { piece: data.piece ?? data.name, place: data.place, do: data.do, value: data.value };
  return { kind, ...(pane && within(pane, spot)), ...subject };
}

/**
 * The piece or place that lies most nearly in a direction from `start`.
 * @param {HTMLElement} pane
 * @param {Element | undefined} start
 * @param {number[]} way
 */
function nextInLine(pane, start, [across, down]) {
  const from = middle(start ?? pane);
  const ranked = [...pane.querySelectorAll("[data-piece], [data-place]")].map((element) => {
    const { clientX, clientY } = middle(element);
    const [x, y] = [clientX - from.clientX, clientY - from.clientY];
    const [along, aside] = [x * across + y * down, Math.abs(x * down - y * across)];
    return { element, cost: !start ? Math.hypot(x, y) : along > 1 ? along + 1.6 * aside : Infinity };
  });
  return ranked.filter(({ cost }) => cost < Infinity).sort((a, b) => a.cost - b.cost)[0]?.element ?? start;
}

/**
 * @param {HTMLElement} root
 * @param {(gesture: Gesture, isRepeat?: boolean) => void} report
 * @returns {() => void} to be called when Python has redrawn for a move of the camera
 */
export function listen(root, report) {
  /** @type {Map<number, Spot>} */
  const fingers = new Map();
  /** @type {{ pane: HTMLElement, start: Spot, isGrip: boolean } | undefined} */
  let press;
  /** @type {{ pane: HTMLElement, x: number, y: number, zoom: number } | undefined} */
  let slide;
  /** @type {{ piece?: string, place?: string }} */
  let cursor = {};
  let [hasDragged, isRedrawing, timer] = [false, false, 0];

  /**
   * @param {HTMLElement} pane
   * @param {Spot} from
   * @param {Spot} to
   */
  function move(pane, from, to, zoom = 1) {
    if (isRedrawing) return;
    const [a, b, was] = [within(pane, from), within(pane, to), slide ?? { x: 0, y: 0, zoom: 1 }];
    slide = { pane, x: b.x + (was.x - a.x) * zoom, y: b.y + (was.y - a.y) * zoom, zoom: was.zoom * zoom };
    root.classList.add("rb-sliding");
    pane.querySelector(".rb-slide")?.setAttribute("transform", `translate(${slide.x} ${slide.y}) scale(${slide.zoom})`);
  }

  function settle() {
    if (!slide || isRedrawing) return;
    isRedrawing = true;
    report({ kind: "camera", ...slide, pane: slide.pane.dataset.pane });
  }

  root.addEventListener("pointerdown", (event) => {
    const pane = closest(event.target, "[data-pane]");
    hasDragged = false;
    if (!pane || event.button || closest(event.target, "button")) return;
    fingers.set(event.pointerId, event);
    const isGrip = document.elementsFromPoint(event.clientX, event.clientY).some((it) => it.closest("[data-grip]"));
    press = { pane, start: event, isGrip };
  });

  root.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!press || !last) {
      if (event.pointerType !== "touch") report(gestureAt("point", event.target, event));
      return;
    }
    const { pane, start, isGrip } = press;
    if (!hasDragged && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < SLOP) return;
    hasDragged = true;
    pane.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const gap = (/** @type {Spot} */ it) => Math.hypot(it.clientX - other.clientX, it.clientY - other.clientY) || 1;
      move(pane, other, other, gap(event) / gap(last));
    } else if (isGrip) report({ kind: "drag", ...within(pane, event) });
    else move(pane, last, event);
  });

  for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
    root.addEventListener(name, (event) => {
      fingers.delete(event.pointerId);
      if (fingers.size) return;
      press = undefined;
      settle();
    });
  }
  root.addEventListener("pointerleave", (event) => event.pointerType === "touch" || report({ kind: "point" }));

  // Until the board has been clicked, the wheel scrolls the page as usual.
  root.addEventListener("wheel", (event) => {
    const pane = closest(event.target, "[data-pane]");
    if (!pane || !(event.ctrlKey || pane === document.activeElement)) return;
    event.preventDefault();
    move(pane, event, event, Math.exp(-event.deltaY / 500));
    clearTimeout(timer);
    timer = setTimeout(settle, REST);
  }, { passive: false });

  root.addEventListener("click", (event) => {
    if (event.detail && hasDragged) return;
    const isOurs = closest(event.target, `${SUBJECTS}, [data-pane]`) && !closest(event.target, "input, select");
    if (closest(event.target, "summary") && closest(event.target, SUBJECTS)) event.preventDefault();
    if (isOurs) report(gestureAt("click", event.target, event), event.detail > 1);
  });

  for (const name of ["input", "change"]) {
    root.addEventListener(name, ({ target }) => {
      const box = /** @type {HTMLInputElement} */ (target);
      const isLive = box.type === "range" || box.type === "text";
      if (box.dataset.do && isLive === (name === "input")) report({ kind: "click", do: box.dataset.do, value: box.value });
    });
  }

  root.addEventListener("keydown", (event) => {
    if (event.shiftKey && event.key === "Enter") return; // the notebook's own
    event.stopPropagation(); // or a letter would be one of the notebook's commands
    const pane = /** @type {HTMLElement} */ (event.target);
    const isPress = event.key === "Enter" || event.key === " ";
    if (isPress && event.repeat && !closest(pane, "input")) return event.preventDefault();
    if (event.key === "Escape") return report({ kind: "escape" });
    if (!pane.dataset.pane) return;
    const marks = /** @type {HTMLElement[]} */ ([...pane.querySelectorAll("[data-piece], [data-place]")]);
    const here = marks.find(({ dataset }) => dataset.piece === cursor.piece && dataset.place === cursor.place);
    const way = ARROWS[/** @type {keyof ARROWS} */ (event.key)];
    const zoom = { "+": "in", "=": "in", "-": "out" }[event.key];
    if (way && event.shiftKey) report({ kind: "camera", pane: pane.dataset.pane, x: -80 * way[0], y: -80 * way[1] });
    else if (way) {
      const next = /** @type {HTMLElement | undefined} */ (nextInLine(pane, here, way));
      cursor = { piece: next?.dataset.piece, place: next?.dataset.place };
      root.querySelector(".rb-cursor")?.classList.remove("rb-cursor");
      next?.classList.add("rb-cursor");
      pane.ariaActiveDescendantElement = next ?? null;
      if (next) report(gestureAt("point", next, middle(next)));
    } else if (isPress && here) report(gestureAt("click", here, middle(here)));
    else if (zoom) report({ kind: "click", pane: pane.dataset.pane, do: "zoom", value: zoom });
    else return;
    event.preventDefault();
  });

  return () => {
    slide?.pane.querySelector(".rb-slide")?.removeAttribute("transform");
    [slide, isRedrawing] = [undefined, false];
    requestAnimationFrame(() => requestAnimationFrame(() => slide || root.classList.remove("rb-sliding")));
  };
}
