// Tells the kernel which moment of the game each click was aimed at, and tells the reader when the kernel is lost.

const LOST = "This page has lost its connection to Rulesbook, so clicks do nothing. Your work is kept: " +
  "start Rulesbook again if it has stopped, reload the page or run this cell, and press Continue.";
const ENDED = ["restarting", "autorestarting", "dead", "terminating"];

/** @typedef {{ connect(slot: () => void): void, disconnect(slot: () => void): void }} Signal */
/** @typedef {{ status: string, connectionStatus: string, isDisposed: boolean,
 *    statusChanged: Signal, connectionStatusChanged: Signal, disposed: Signal }} Kernel */

/** @type {import("@anywidget/types").Render<{ moment: string }>} */
function render({ model, el }) {
  const alert = Object.assign(document.createElement("div"), { textContent: LOST, hidden: true, role: "alert" });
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

  let aimedAt = "";
  /** @param {MouseEvent} event */
  const stamp = (event) => {
    if (!el.closest(".rb-live")?.contains(/** @type {Node} */ (event.target))) return;
    if (!alert.hidden) {
      event.stopPropagation(); // or it would be queued, and played unseen on a later connection
      alert.scrollIntoView({ block: "nearest" });
    } else if (model.get("moment")) {
      // The second click of a pair belongs with the first, even if a new frame has come between them.
      if (event.detail < 2) aimedAt = model.get("moment");
      model.send({ moment: aimedAt });
    }
  };
  document.addEventListener("click", stamp, true); // so that this message goes before the click's own

  return () => {
    document.removeEventListener("click", stamp, true);
    for (const signal of signals) signal.disconnect(watch);
  };
}

export default { render };
