// Guards the clicks and the typing in a widget, and tells the reader when the kernel is lost. See lifeline.py.

const PAUSE = 400; // ms without a key before the kernel is sent what has been typed
const ENDED = ["restarting", "autorestarting", "dead", "terminating"];

/** @typedef {{ connect(slot: () => void): void, disconnect(slot: () => void): void }} Signal */
/** @typedef {{ status: string, connectionStatus: string, isDisposed: boolean,
 *    statusChanged: Signal, connectionStatusChanged: Signal, disposed: Signal }} Kernel */

/**
 * A box sends its value only when it is left, since redrawing at every key is slow. This sends it at a pause too.
 * @param {HTMLInputElement} box
 */
function sendTyping(box) {
  const isHalfANumber = box.type === "number" && !/^-?\d+(\.\d*[1-9])?$/.test(box.value); // the box would rewrite it
  if (box === document.activeElement && !isHalfANumber) box.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @type {import("@anywidget/types").Render<{ when_lost: string }>} */
function render({ model, el }) {
  const alert = Object.assign(document.createElement("div"), { hidden: true, role: "alert" });
  alert.textContent = model.get("when_lost");
  alert.style.cssText = "border-left:4px solid #d55e00;background:#d55e0022;padding:6px 8px;line-height:1.5";
  el.append(alert);

  const kernel = /** @type {{ kernel?: Kernel }} */ (model.widget_manager).kernel;
  const signals = kernel ? [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed] : [];
  let hasEnded = false;
  const watch = () => {
    if (!kernel) return;
    hasEnded ||= kernel.isDisposed || ENDED.includes(kernel.status);
    alert.hidden = !hasEnded && kernel.connectionStatus === "connected";
  };
  for (const signal of signals) signal.connect(watch);

  /** @param {Element} target */
  const isOurs = (target) => el.closest(".rb-live")?.contains(target);

  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const target = /** @type {Element} */ (event.target);
    if (!isOurs(target)) return;
    const isRepeat = event.detail > 1;
    if (!alert.hidden) {
      event.stopPropagation(); // or it would be queued, and played unseen on a later connection
      alert.scrollIntoView({ block: "nearest" });
    } else if (isRepeat && target.closest(".jupyter-button:not(.rb-repeatable)")) {
      event.stopPropagation(); // the first click may have put another row, game or button under the pointer
    }
  };

  let timer = 0;
  /** @param {Event} event */
  const onInput = (event) => {
    const box = /** @type {HTMLInputElement} */ (event.target);
    if (!isOurs(box) || !box.matches(".rb-form .widget-text input")) return;
    clearTimeout(timer);
    timer = setTimeout(sendTyping, PAUSE, box);
  };

  document.addEventListener("click", onClick, true); // so that this runs before the button's own handler
  document.addEventListener("input", onInput, true);

  return () => {
    document.removeEventListener("click", onClick, true);
    document.removeEventListener("input", onInput, true);
    for (const signal of signals) signal.disconnect(watch);
  };
}

export default { render };
