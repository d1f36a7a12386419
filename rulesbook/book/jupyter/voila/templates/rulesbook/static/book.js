// A page of the book in Voila. index.html.j2 calls `book` as the page arrives.
{
  // The widgets follow the body's theme, as they do in Lab. Here that follows the system's.
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => (document.body.dataset.jpThemeLight = String(!dark.matches));
  dark.addEventListener("change", follow);
  follow();

  // Voila's own way to stop the kernel waits for the widgets to load, and for an event that phones do not send.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
  addEventListener("pagehide", () => {
    const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data")?.textContent || "{}");
    const form = new FormData();
    form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
    if (kernelId) navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  /** Keep the heading that the address names in view while the outputs above it grow, until the reader moves. */
  function land() {
    const growth = new ResizeObserver(() => {
      const name = location.hash.slice(1);
      (document.getElementById(name) ?? document.getElementById(decodeURIComponent(name)))?.scrollIntoView();
    });
    if (location.hash) growth.observe(document.body);
    for (const move of ["wheel", "touchstart", "pointerdown", "keydown"]) {
      addEventListener(move, () => growth.disconnect(), { capture: true, once: true });
    }
  }

  /** @param {number} cell whose outputs are in the template before the running script */
  function place(cell) {
    const outputs = /** @type {HTMLTemplateElement} */ (document.currentScript?.previousElementSibling);
    document.querySelector(`[data-cell="${cell}"]`)?.append(outputs.content);
  }

  /** Each stored picture gives way once Voila has drawn what its cell made. */
  function awaitOutputs() {
    const waiting = new Set(document.querySelectorAll(".rb-output"));
    const check = () => {
      for (const cell of waiting) {
        if (cell.querySelector(".rb-fresh > script, .rb-fresh > .lm-Panel:empty")) continue;
        cell.querySelector(".rb-stored")?.remove();
        waiting.delete(cell);
      }
      if (waiting.size) return;
      drawing.disconnect();
      document.getElementById("waking")?.remove();
    };
    const drawing = new MutationObserver(check);
    drawing.observe(document.body, { childList: true, subtree: true });
    check();
  }

  Object.assign(window, { book: { land, place, awaitOutputs }, voila_heartbeat() {} });
}
