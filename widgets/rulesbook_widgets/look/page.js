// What a page needs only once. See page.py.

const PATIENCE = 15_000; // ms in which a widget may appear and grow to its size
const READERS_MOVES = ["wheel", "touchstart", "pointerdown", "keydown"];

/**
 * Keep the widget of this class in view as it is drawn, until the reader does something.
 * @param {string} mark
 */
function bringIntoView(mark) {
  const done = new AbortController();
  const stop = () => done.abort();
  for (const move of READERS_MOVES) addEventListener(move, stop, { capture: true, signal: done.signal });
  setTimeout(stop, PATIENCE);

  const seek = () => {
    if (done.signal.aborted) return;
    const widget = document.getElementsByClassName(mark)[0];
    if (!(widget instanceof HTMLElement)) return void requestAnimationFrame(seek);
    widget.tabIndex = -1;
    widget.focus({ preventScroll: true });
    const growth = new ResizeObserver(() => {
      widget.scrollIntoView({ block: widget.offsetHeight > innerHeight ? "start" : "nearest" });
    });
    growth.observe(widget);
    done.signal.addEventListener("abort", () => growth.disconnect());
  };
  seek();
}

/**
 * Lab takes Enter, the arrows and most letters as commands for the notebook. In a widget they are the widget's.
 * @param {KeyboardEvent} event
 */
function shareKeys(event) {
  const { target } = event;
  if (!(target instanceof Element) || !target.closest(".rbw-exhibit")) return;
  const isLabs = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
  target.toggleAttribute("data-lm-suppress-shortcuts", !isLabs); // on an ancestor, it would not stop Lab's `:focus` keys
}

/**
 * Lab opens the chapter links of a cell's text in its own window, but does not know of a widget's. This hands them over.
 * @param {MouseEvent} event
 * @param {{ handleLink(node: HTMLElement, path: string, fragment: string): void } | undefined} lab
 */
function openInLab(event, lab) {
  const link = event.target instanceof Element && event.target.closest(".rbw-exhibit a[href]");
  if (!lab || !(link instanceof HTMLAnchorElement) || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  const path = link.pathname.match(/\/tree\/(.*\.ipynb)$/)?.[1]; // Lab's address follows the notebook that is in use
  if (!path || link.origin !== location.origin || !link.getAttribute("href")?.includes(".ipynb")) return;
  event.preventDefault();
  const relay = document.body.appendChild(document.createElement("a"));
  lab.handleLink(relay, decodeURIComponent(path), link.hash);
  relay.click();
  relay.remove();
}

/** @type {import("@anywidget/types").Initialize<Record<string, never>>} */
function initialize({ model }) {
  model.on("msg:custom", (/** @type {{ show: string }} */ message) => bringIntoView(message.show));
  const ended = new AbortController();
  const early = { capture: true, signal: ended.signal };
  const lab = /** @type {any} */ (model.widget_manager).rendermime?.linkHandler;
  addEventListener("keydown", shareKeys, early);
  addEventListener("click", (event) => openInLab(event, lab), early);
  return () => ended.abort();
}

export default { initialize };
