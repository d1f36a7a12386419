// The home page's links, which open in place, and its address. See door.py.

/** @type {import("@anywidget/types").Render<{ page: string, query: string, title: string }>} */
function render({ model, el }) {
  const ownsAddress = "voila" in document.body.dataset; // in Lab the address is Lab's
  const ended = new AbortController();
  let lastFollowed = "";

  /** @param {string} hash */
  const scrollTo = (hash) => el.querySelector(`[id="${CSS.escape(hash.slice(1))}"]`)?.scrollIntoView();

  function draw() {
    el.innerHTML = model.get("page");
    const left = [...el.querySelectorAll(".rb-home a")].find((link) => link.getAttribute("href") === lastFollowed);
    if (left instanceof HTMLElement) left.focus();
  }

  function followAddress() {
    if (!ownsAddress) return;
    document.title = model.get("title");
    history.replaceState(null, "", location.pathname + model.get("query"));
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    const href = (event.target instanceof Element && event.target.closest("a")?.getAttribute("href")) || "";
    if (!/^[?#]/.test(href) || (ownsAddress && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    event.preventDefault();
    if (href.includes("#")) return scrollTo(href.slice(href.indexOf("#")));
    if (event.detail > 1) return;
    if (el.querySelector(".rb-home")) lastFollowed = href;
    if (ownsAddress) history.pushState(null, "", href === "?" ? location.pathname : href);
    model.send({ go: href });
  }

  el.addEventListener("click", onClick);
  if (ownsAddress) addEventListener("popstate", () => model.send({ go: location.search }), { signal: ended.signal });
  model.on("change:page", draw);
  for (const change of ["change:query", "change:title"]) model.on(change, followAddress);
  model.on("msg:custom", (/** @type {{ leaving?: boolean }} */ { leaving }) => {
    if (leaving && ownsAddress) history.pushState(null, ""); // a file has been opened, and Back must lead home
    followAddress();
  });
  draw();
  if (ownsAddress && location.hash) requestAnimationFrame(scrollTo.bind(null, location.hash));
  followAddress();
  return () => ended.abort();
}

export default { render };
