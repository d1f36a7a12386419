// Offers the games that the playable edition has kept in this browser.
try {
  /** @type {string[][]} */
  const offered = JSON.parse(localStorage.getItem(`rulesbook ${new URL(".", location.href).pathname}`) ?? "[]");
  const section = /** @type {HTMLElement} */ (document.querySelector(".rb-continue"));
  for (const [query, name, stage] of [...offered, ["", "All saved games", "Open, download or delete"]]) {
    const link = Object.assign(document.createElement("a"), { href: `play.html${query}` });
    link.append(Object.assign(document.createElement("b"), { textContent: name }));
    link.append(Object.assign(document.createElement("small"), { textContent: stage }));
    section.lastElementChild?.append(link);
  }
  section.hidden = !offered.length;
} catch {
  // A browser that keeps nothing has nothing to offer.
}
