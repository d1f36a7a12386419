// Shows what rank.js finds in one game, at first the page's own. A game's index is loaded when it is first needed.
{
  const box = document.getElementById("search"), found = document.getElementById("found");
  const root = document.body.dataset.root, own = root && location.pathname.split("/").at(-2);
  const games = Object.assign(document.createElement("select"), { id: "search-game", ariaLabel: "Game to search" });
  games.append(...Object.entries(GAMES).map(([game, name]) => new Option(name, game, false, game === own)));
  box.after(games);
  Object.assign(box, { maxLength: MAX_QUERY, autocapitalize: "off" }); // a capital would ask for one heading only
  const loading = new Set();

  function result(shelf, place, rank) {
    const card = Object.assign(document.createElement("div"), { className: "rb-result" });
    card.innerHTML = shelf.results[place].map((part) => shelf.parts[part]).join("");
    const link = card.querySelector("a");
    Object.assign(link, { href: root + link.getAttribute("href"), target: "", onclick: () => found.replaceChildren() });
    if (rank) for (const fold of card.querySelectorAll("details")) fold.open = false;
    return card;
  }

  function show() {
    const game = games.value, shelf = SHELVES[game];
    if (!box.value.trim()) return found.replaceChildren();
    if (shelf) {
      const cards = places(shelf, box.value).map((place, rank) => result(shelf, place, rank));
      found.replaceChildren(...(cards.length ? cards : [`No rule of ${GAMES[game]} matches that.`]));
      window.scrollTo(0, 0);
    } else if (!loading.has(game)) {
      loading.add(game);
      document.head.append(Object.assign(document.createElement("script"), { src: `${root}${game}/look-up.js`, onload: show }));
    }
  }

  box.addEventListener("input", show);
  games.addEventListener("change", show);
}
