// The playable edition's table: frames come from the engine's worker.

// @ts-expect-error: the build puts the table's modules beside this one
import { mount } from "./table.js";

/** @param {string} id */
const part = (id) => /** @type {any} */ (document.getElementById(id));

const engine = new Worker("worker.js", { type: "module" });
const stage = document.createElement("div");
// @ts-expect-error: from turn.js
const solid = canvasViewer(stage); // eslint-disable-line no-undef
const files = part("files");
/** @type {any} */ let table;
let fileName = "";

function fillSlots() {
  document.querySelector("[data-slot=solid]:empty")?.append(stage);
  const slot = document.querySelector("[data-slot=files]:empty");
  if (slot) slot.textContent = "Download and Upload are at the top of the page.";
}

/** @type {Record<string, (detail: any) => void>} */
const NEWS = {
  progress: (share) => (part("progress").value = 0.8 * share), // starting Python is the rest
  isReady() {
    const send = (/** @type {unknown} */ gesture) => engine.postMessage(["answer", gesture]);
    table = mount(part("table"), send, fillSlots, (/** @type {string} */ drawing) => solid.show(drawing));
    files.hidden = false;
  },
  cue(cue) {
    part("loading")?.remove();
    table.receive(cue);
  },
  whereabouts({ address, title, file, offered }) {
    if (address && address !== location.search) history.replaceState(null, "", address);
    document.title = `${title} · Rulesbook`;
    part("download").hidden = !(fileName = file);
    try {
      localStorage.setItem(`rulesbook ${new URL(".", location.href).pathname}`, JSON.stringify(offered));
    } catch {
      // Only the home page's Continue is lost. The worker speaks up if the games are.
    }
  },
  download(text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: fileName }).click();
    setTimeout(URL.revokeObjectURL, 60_000, href);
  },
  go: (address) => (address.startsWith("?") ? location.assign(address) : location.replace(address)),
  trouble(text) {
    part("loading")?.remove();
    Object.assign(part("trouble"), { textContent: text, hidden: false });
  },
};

engine.addEventListener("message", ({ data }) => Object.entries(data).forEach(([name, detail]) => NEWS[name](detail)));
engine.addEventListener("error", () => NEWS.trouble("The engine could not start. Reload the page to try again."));
engine.postMessage(["start", { query: location.search, sizes: JSON.parse(part("progress").dataset.sizes) }]);
part("download").addEventListener("click", () => engine.postMessage(["download"]));
part("upload").addEventListener("click", () => part("chooser").click());
part("chooser").addEventListener("change", () => {
  part("trouble").hidden = true;
  engine.postMessage(["upload", part("chooser").files[0]]);
  part("chooser").value = "";
});
