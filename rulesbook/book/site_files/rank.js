// The steps of lookup/words.py and lookup/search.py, on an index that Python worked out. It also writes the constants.
function slips(a, b) {
  const rows = [[...Array(b.length + 1).keys()]];
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = i && j && a[i] === b[j - 1] && b[j] === a[i - 1] ? rows[i - 1][j - 1] + 1 : Infinity;
      row.push(Math.min(row[j] + 1, rows[i][j + 1] + 1, rows[i][j] + (a[i] !== b[j]), swap));
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

function inflected(word, forms) {
  const roots = ENDINGS.filter((end) => word.endsWith(end)).map((end) => word.slice(0, word.length - end.length));
  return roots.flatMap((root) => (root.length > 3 ? ENDINGS.map((end) => root + end) : [])).find((x) => forms.has(x));
}

function mended(word, forms) {
  const near = /^[a-z]{4,}$/.test(word) ? [...forms.keys()].filter((form) => form[0] === word[0]) : [];
  const within = (most) => near.find((form) => slips(word, form) <= most);
  return within(1) ?? (word.length < 7 ? undefined : within(2));
}

function understood(word, forms) {
  const known = forms.has(word) ? word : inflected(word, forms);
  if (known) return [[known, SURE]];
  const halves = [...word].map((_, cut) => [word.slice(0, cut), word.slice(cut)]);
  const parted = halves.find((parts) => parts.every((part) => part.length > 2 && forms.get(part)?.length));
  const guess = mended(word, forms);
  return (guess ? [guess] : (parted ?? [])).map((part) => [part, GUESSED]);
}

function spell(text) {
  const found = [];
  for (const word of text.toLowerCase().replace(RegExp(APOSTROPHE, "g"), "").match(RegExp(WORD, "g")) ?? []) {
    found.push(SPELLINGS.reduce((word, [from, to]) => word.replace(RegExp(from, "g"), to), word));
    for (const size of [3, 2]) {
      const phrase = found.slice(-size).join(" ");
      if (Object.hasOwn(PHRASES, phrase)) found.splice(-size, size, PHRASES[phrase]);
    }
  }
  return found;
}

function askedTerms(query, forms) {
  const spelt = spell(query), words = [], meanings = [];
  const terms = new Map([[`=${spelt.join("-")}`, SURE]]);
  for (const word of spelt) {
    const last = words.at(-1) ?? "a";
    words.push(last !== "a" && /^[a-z]+$/.test(word) && forms.has(last + word) ? words.pop() + word : word);
  }
  for (const [known, trust] of words.flatMap((word) => understood(word, forms))) {
    for (const term of forms.get(known)) terms.set(term, trust);
    meanings.push(...forms.get(known).slice(-1));
  }
  meanings.slice(1).forEach((meaning, i) => terms.set([meanings[i], meaning].sort().join(" "), SURE));
  return terms;
}

function byWords({ forms, weights, owners, chapters, ranks, names }, query) {
  const terms = askedTerms(query, forms), sums = [...ranks, ...owners, ...chapters].fill(0), best = ranks.map(() => 0);
  for (const [term, trust] of terms) for (const [entry, weight] of weights.get(term) ?? []) sums[entry] += trust * weight;
  owners.forEach((owner, way) => (best[owner] = Math.max(best[owner], sums[ranks.length + way])));
  const totals = chapters.map((chapter, i) => sums[i] && sums[i] + best[i] + sums[chapter]);
  const scores = ranks.map(([usual, named], i) => totals[i] * (names[i].some((x) => terms.has(x)) ? named : usual));
  const places = [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, MOST_FOUND);
  return places.filter((place) => 100 * scores[place] > WEAKEST * scores[places[0]]);
}

function places(shelf, typed) {
  const query = typed.replace(/\s+/g, " ").replace(/^[[\]() ]+|[[\]() ]+$/g, "");
  const number = query.toLowerCase().match(NUMBER);
  if (number) return shelf.references.get(`${number[1]}.${number[2] ?? ""}`) ?? [];
  const headed = shelf.references.get(query.toLowerCase()) ?? [];
  if (headed.length && query !== query.toLowerCase()) return headed;
  const worded = byWords(shelf, query);
  return [...new Set([...worded.slice(0, 1), ...headed, ...worded])].slice(0, MOST_FOUND);
}

const SHELVES = {};

function shelve(game, shelf) {
  for (const name of ["references", "forms", "weights"]) shelf[name] = new Map(shelf[name]);
  SHELVES[game] = shelf;
}
