"""Milliseconds from a gesture in Lab to its frame: python -m benchmarks.click_to_frame [GAME or SCENARIO ...]

Each timed click is on the blue button, with the order that Hint has drawn. It ends when the player's own move has been
painted, so it includes keeping the game but not the computer's reply. A preview is a move of the pointer onto a marked
place or a piece, timed until the page has changed and been painted.
"""

import sys
import tempfile
from statistics import median, quantiles

import rulesbook as rb
from tests.browser.lab import Notebook, running_lab

CLICKS = 10

TIMED = """async (element, kind) => {
    const table = element.closest('.rb-table'), box = element.getBoundingClientRect();
    if (!table) return null;  // a late frame has replaced it
    const watched = kind === 'click' ? { attributeFilter: ['data-moment'] } : { subtree: true, childList: true };
    const changed = new Promise(done => {
        const observer = new MutationObserver(() => { observer.disconnect(); done(true); });
        observer.observe(table, watched);
        setTimeout(done, kind === 'click' ? 5000 : 300, false);
    });
    const start = performance.now(), at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
    element.dispatchEvent(new PointerEvent(kind, { bubbles: true, ...at }));
    if (!await changed) return null;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""
# A player looks before acting, so nothing is still gliding at the next gesture.
AT_REST = """async () => {
    document.querySelector('.rb-skip')?.click();
    await new Promise(done => setTimeout(done, 400));
    await Promise.allSettled(document.getAnimations().map(animation => animation.finished));
}"""


def timings(notebook: Notebook) -> tuple[list[float], list[float]]:
    page, clicks, previews = notebook.page, [], []
    while len(clicks) < CLICKS and (go := page.locator(".rb-go")).inner_text() != "Play again":
        subjects = (
            page.locator("[data-place]") if page.locator("[data-place]").count() else page.locator("[data-piece]")
        )
        if count := subjects.count():
            previews.append(subjects.nth(7 * len(clicks) % count).evaluate(TIMED, "pointermove"))
        if notebook.button("Hint").count():
            notebook.click("Hint")
        page.evaluate(AT_REST)
        clicks.append(go.evaluate(TIMED, "click"))
        notebook.settle()
        page.evaluate(AT_REST)
    return list(filter(None, clicks)), list(filter(None, previews))


def summary(times: list[float]) -> str:
    return (
        f"{len(times):6} {median(times):6.0f} {quantiles(times, n=10, method='inclusive')[-1]:5.0f}"
        if len(times) > 1
        else ""
    )


def main(*wanted: str) -> None:
    games = [(game, it) for game in rb.games() for it in rb.scenarios(game) if not wanted or {game, it} & set(wanted)]
    print(f"{'scenario':22} clicks median  90th  points median 90th")
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        notebook = lab.open(
            "import rulesbook as rb\nfrom rulesbook_widgets import PlayPanel\n"
            f"games = globals().get('games') or iter({games!r})\nPlayPanel(rb.new_game(*next(games), seed=1))"
        )
        notebook.page.set_viewport_size({"width": 1366, "height": 768})
        for place, (_, scenario) in enumerate(games):
            if place:
                notebook.run_all()
            notebook.page.locator(".rb-table").scroll_into_view_if_needed()
            clicks, previews = timings(notebook)
            print(f"{scenario:22} {summary(clicks)}  {summary(previews)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
