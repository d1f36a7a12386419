// Carries files between the reader's computer and the kernel, which on Binder is somewhere else.

const PIECE = 1_000_000; // the server drops a connection that sends it 10 MB at once

/** @typedef {{ limit: number }} Traits */

/** @type {import("@anywidget/types").Initialize<Traits>} */
function initialize({ model }) {
  model.on("msg:custom", (/** @type {{ name: string }} */ message, /** @type {DataView[]} */ buffers) => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob(/** @type {BlobPart[]} */ (buffers)));
    link.download = message.name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}

/** @type {import("@anywidget/types").Render<Traits>} */
function render({ model, el }) {
  if (!model.get("limit")) return;
  const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), { textContent: "Upload" });
  button.className = "jupyter-widgets jupyter-button widget-button";
  button.style.width = "auto";
  button.title = "Open a file from your own computer";
  button.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    const { name, size } = file;
    // The kernel refuses a file that is too large from its size alone.
    const content = size > model.get("limit") ? new ArrayBuffer(0) : await file.arrayBuffer();
    for (let start = 0; !start || start < content.byteLength; start += PIECE) {
      model.send({ name, size, start }, undefined, [content.slice(start, start + PIECE)]);
    }
    chooser.value = ""; // so that choosing the same file again is a change too
  });
  el.append(button, chooser);
}

export default { initialize, render };
