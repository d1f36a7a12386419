// Lists the paragraphs that hold every word typed. One that words the rule asked for comes first.
document.getElementById("search").addEventListener("input", (event) => {
  const query = event.target.value.trim().toLowerCase();
  const words = query.split(/\s+/);
  const rank = (text) => (text.startsWith("[") ? 1 + text.toLowerCase().includes(`[${query}]`) : 0);
  const hits = PARAGRAPHS.filter(([, , text]) => words.every((word) => text.toLowerCase().includes(word)));
  hits.sort((a, b) => rank(b[2]) - rank(a[2]));
  const lines = hits.slice(0, 25).map(([address, place, text]) => {
    const line = document.createElement("p");
    const link = Object.assign(document.createElement("a"), { href: document.body.dataset.root + address });
    link.append(place);
    line.append(link, text);
    return line;
  });
  document.getElementById("found").replaceChildren(...(!query ? [] : lines.length ? lines : ["Nothing found."]));
  window.scrollTo(0, 0);
});
