// The engine's thread: it starts Pyodide, hands gestures to rulesbook.door.visit, and keeps files in the browser.

const KIT = "/home/pyodide"; // where Python looks for modules
const HOME = `/kept${new URL(".", import.meta.url).pathname.replaceAll("/", "-")}`; // sites may share an origin

/** @type {any} */ let python;
/** @type {any} */ let visit;
/** @type {Promise<ArrayBuffer> | undefined} */ let book; // until it is unpacked
let canKeep = true;

/**
 * Pyodide fetches its own files, so they are counted and unpacked as they pass.
 * @param {Record<string, number>} sizes of the large ones, by name
 */
function watchDownloads(sizes) {
  const [plainFetch, total] = [fetch, Object.values(sizes).reduce((sum, size) => sum + size)];
  let done = 0;
  globalThis.fetch = async (wanted, options) => {
    const isWasm = String(wanted).endsWith(".wasm");
    const address = isWasm ? `${wanted}.packed` : String(wanted);
    const response = await plainFetch(address, options);
    if (!response.ok) throw new Error(`${address} gave ${response.status}`);
    if (!response.body || !Object.keys(sizes).some((name) => address.endsWith(name))) return response;
    const counter = new TransformStream({
      transform(chunk, stream) {
        postMessage({ progress: (done += chunk.length) / total });
        stream.enqueue(chunk);
      },
    });
    const body = response.body.pipeThrough(counter);
    if (!isWasm) return new Response(body);
    return new Response(body.pipeThrough(new DecompressionStream("gzip")), { headers: { "content-type": "application/wasm" } });
  };
}

/** @param {string} name */
const bytesOf = async (name) => (await fetch(`engine/${name}`)).arrayBuffer();

/** @param {boolean} isReading from the browser's store, rather than writing to it */
async function sync(isReading) {
  const error = await new Promise((done) => (canKeep ? python.FS.syncfs(isReading, done) : done(null)));
  if (!error) return;
  canKeep = false;
  postMessage({ trouble: "This browser is not keeping your games. Use Download to take a copy before you leave." });
}

/**
 * Another tab may have played too, so the files are read before each change and written after it.
 * @param {() => void} job
 */
function keeping(job) {
  const run = async () => {
    await sync(true);
    job();
    await sync(false);
    postMessage({ whereabouts: JSON.parse(visit.whereabouts()) });
  };
  return navigator.locks ? navigator.locks.request(HOME, run) : run();
}

/** @param {{ query: string, sizes: Record<string, number> }} opening */
async function start({ query, sizes }) {
  watchDownloads(sizes);
  const engine = bytesOf("engine.zip");
  const { loadPyodide } = await import(new URL("engine/pyodide.mjs", import.meta.url).href);
  python = await loadPyodide({ env: { RULESBOOK_FOLDER: HOME, RULESBOOK_FIGURES: "shipped" } });
  python.unpackArchive(await engine, "zip", { extractDir: KIT });
  python.FS.mkdirTree(`${KIT}/rulesbook/_notebooks`);
  python.FS.mkdirTree(HOME);
  python.FS.mount(python.FS.filesystems.IDBFS, {}, HOME);
  book = bytesOf("book.zip");
  if (/\b(rule|example)=/.test(query)) await openBook();
  await keeping(() => (visit = python.pyimport("rulesbook.door.visit").Visit(query)));
  postMessage(visit.elsewhere ? { go: visit.elsewhere } : { isReady: true });
}

async function openBook() {
  if (book) python.unpackArchive(await book, "zip", { extractDir: KIT });
  book = undefined;
}

/** @param {{ kind: string, do?: string }} gesture */
async function answer(gesture) {
  const tell = () => {
    const cues = visit.answer(JSON.stringify(gesture));
    for (const cue of cues) postMessage({ cue: JSON.parse(cue) });
    cues.destroy();
  };
  if (gesture.kind !== "click" && gesture.kind !== "work") return tell(); // only these can change a file
  if (gesture.do === "rule") await openBook();
  await keeping(tell);
}

/** @param {File} file */
async function upload(file) {
  const content = python.toPy(new Uint8Array(await file.slice(0, 32_000_001).arrayBuffer())); // one past the limit
  let reply = "";
  await keeping(() => (reply = visit.upload(file.name, content)));
  postMessage(JSON.parse(reply));
}

/** @type {Record<string, (detail: any) => unknown>} */
const JOBS = { start, answer, upload, download: () => postMessage({ download: visit.download() }) };
let last = Promise.resolve();

addEventListener("message", ({ data: [job, detail] }) => {
  last = last
    .then(async () => void (await JOBS[job](detail)))
    .catch((error) => {
      console.error(error);
      postMessage({ trouble: `The engine has failed: ${String(error).trim().split("\n").at(-1)}` });
    });
});
