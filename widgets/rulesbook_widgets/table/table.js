// The table: it draws the frames that a presenter sends, and reports gestures. It holds no rule, and knows no host.

import { setChildren } from "./patch.js";
import { listen } from "./pointing.js";

/** @typedef {import("./pointing.js").Gesture} Gesture */
/** @typedef {{ change: import("./patch.js").Change, pause: number, answers?: string, solid?: string, ticket?: number, file?: Page }} Cue */
/** @typedef {{ name: string, text: string }} Page */

const STREAMS = ["point", "drag", "size"]; // only the latest of these matters, so one is on its way at a time
const SOLID_LAG = 80; // ms by which the 3D view follows the page, so that it never holds up a frame

function hasWebgl() {
  const context = document.createElement("canvas").getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

/** @param {Page} page */
function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {HTMLElement} root
 * @param {(gesture: Gesture) => void} send
 * @param {() => void} drawn is called after each frame, for a host that has slots to fill
 * @param {(drawing: string) => void} showSolid is given each drawing for the slot "solid", or "" to blank it
 */
export function mount(root, send, drawn = () => {}, showSolid = () => {}) {
  /** @type {Cue[]} */
  const queue = [];
  /** @type {Map<string, Gesture | null>} */
  const underWay = new Map();
  let [timer, aimedAt, lastPressed, lastPoint] = [0, "", "", ""];
  const moment = () => /** @type {HTMLElement | null} */ (root.firstElementChild)?.dataset.moment ?? "";

  const measurer = new ResizeObserver(() => {
    const panes = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-pane]")]).filter((it) => it.clientWidth);
    const sizes = panes.map((pane) => [pane.dataset.pane, [pane.clientWidth, Math.max(1, pane.clientHeight)]]);
    if (sizes.length) report({ kind: "size", sizes: Object.fromEntries(sizes) });
  });
  const measured = new WeakSet();

  let solidTimer = 0;
  /** @param {string} drawing */
  function follow(drawing) {
    clearTimeout(solidTimer);
    if (drawing) solidTimer = setTimeout(showSolid, SOLID_LAG, drawing);
    else showSolid(""); // at once, since it may be another side's secret
  }

  /** @param {Cue} cue */
  function draw({ change, answers, solid }) {
    if (solid !== undefined) follow(solid);
    const [hadFocus, hadSheet] = [root.contains(document.activeElement), root.querySelector(".rb-sheet")];
    setChildren(root, [change]);
    if (answers === "camera") redrawn();
    for (const pane of root.querySelectorAll("[data-pane]")) {
      if (!measured.has(pane)) measurer.observe(pane);
      measured.add(pane);
    }
    const sheet = /** @type {HTMLElement | null} */ (root.querySelector(".rb-sheet"));
    const isAdrift = hadFocus && !root.contains(document.activeElement);
    const home = hadFocus && sheet && (!hadSheet || isAdrift) ? sheet : isAdrift && root.querySelector(".rb-go");
    if (home instanceof HTMLElement) home.focus({ preventScroll: true });
    drawn();
  }

  function playOn(isSkipping = false) {
    clearTimeout(timer);
    timer = 0;
    for (let cue; (cue = queue.shift()); ) {
      draw(cue);
      if (cue.pause && !isSkipping) {
        timer = setTimeout(playOn, cue.pause);
        break;
      }
    }
  }

  /**
   * @param {Gesture} gesture
   * @param {boolean} isRepeat it is the second click of a double click
   */
  function report(gesture, isRepeat = false) {
    const { kind } = gesture;
    if (kind === "point") {
      const subject = JSON.stringify(gesture.piece || gesture.place || gesture.do ? { ...gesture, x: 0, y: 0 } : gesture);
      if (timer || subject === lastPoint) return;
      lastPoint = subject;
    } else if (kind !== "size") {
      const pressed = `${gesture.do} ${gesture.value}`;
      // The second click belongs with the first, even if a new frame has come between them.
      if (isRepeat && pressed !== lastPressed) return;
      const wasPlaying = timer && !isRepeat;
      if (!isRepeat) [aimedAt, lastPressed] = [moment(), pressed];
      if (wasPlaying) playOn(true);
      if (wasPlaying && kind === "click" && !gesture.do && !gesture.piece) return;
      lastPoint = "";
      if (underWay.has("point")) underWay.set("point", null);
    }
    const stamped = { ...gesture, moment: kind === "click" ? aimedAt : moment() };
    if (underWay.has(kind)) underWay.set(kind, stamped);
    else post(stamped);
  }

  /** @param {Gesture} gesture */
  function post(gesture) {
    if (STREAMS.includes(gesture.kind)) underWay.set(gesture.kind, null);
    send(gesture);
  }

  const redrawn = listen(root, report);
  root.addEventListener("click", ({ target }) => target instanceof Element && target.closest("[data-skip]") && playOn(true));
  send({ kind: "hello", has_webgl: hasWebgl() });

  return {
    report,
    /** @param {Cue} cue */
    receive(cue) {
      // Python has more to think about, and goes on once it has answered the gestures that are on their way.
      if (cue.ticket !== undefined) return send({ kind: "work", ticket: cue.ticket });
      if (cue.file) return download(cue.file);
      if (cue.solid !== undefined) {
        // A 3D drawing comes after its page, and waits with it.
        if (queue.length) queue[queue.length - 1].solid = cue.solid;
        else follow(cue.solid);
        return;
      }
      const next = underWay.get(cue.answers ?? "");
      underWay.delete(cue.answers ?? "");
      if (next) post(next);
      queue.push(cue);
      if (!timer) playOn();
    },
    close() {
      measurer.disconnect();
      clearTimeout(solidTimer);
      clearTimeout(timer);
    },
  };
}
