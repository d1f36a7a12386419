// The visitor's own copy of their work on Binder. See browser_copy.py.

const STORE = "files";
const PAUSE = 1000; // ms for Lab's file browser to finish a deletion

/** @typedef {{ name: string, changed: number, content?: Uint8Array }} Entry one with no content was deleted */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {import("@anywidget/types").AnyModel} model */
async function exchange(model) {
  const opening = indexedDB.open("rulesbook-on-binder");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
  const database = await result(opening);

  model.on("msg:custom", async (/** @type {Entry} */ { name, changed }, /** @type {DataView[]} */ [sent] = []) => {
    const content = sent && new Uint8Array(sent.buffer, sent.byteOffset, sent.byteLength).slice();
    const store = database.transaction(STORE, "readwrite").objectStore(STORE);
    const old = await result(store.get(name));
    if (!old || old.changed < changed) store.put({ name, changed, content });
  });

  /** @type {Entry[]} */
  const entries = await result(database.transaction(STORE).objectStore(STORE).getAll());
  for (const { name, changed, content } of entries) {
    model.send({ name, changed }, undefined, content ? [/** @type {ArrayBuffer} */ (content.buffer)] : []);
  }
}

/** @type {import("@anywidget/types").Initialize<Record<string, never>>} */
function initialize({ model }) {
  exchange(model)
    .catch((error) => console.warn("This browser keeps no copy of your games.", error))
    .then(() => model.send({ ready: true }));

  // The kernel looks for changes after any message, so it needs one when files may have gone by Lab's own hand.
  const manager = /** @type {any} */ (model.widget_manager);
  const ended = new AbortController();
  /** @param {Event} event */
  const prompt = ({ target }) => {
    if (!(target instanceof Element) || !target.closest(".jp-Dialog, .jp-FileBrowser")) return;
    setTimeout(() => manager.kernel?.connectionStatus === "connected" && model.send({}), PAUSE);
  };
  for (const kind of ["click", "keydown"]) addEventListener(kind, prompt, { capture: true, signal: ended.signal });
  return () => ended.abort();
}

export default { initialize };
