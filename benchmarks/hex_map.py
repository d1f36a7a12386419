"""Milliseconds from a click on a map of 1,200 hexes to the next frame: python -m benchmarks.hex_map

Each click moves a counter, with its tinted ranges, its tracks and its label.
"""

import statistics
import tempfile
from pathlib import Path

from tests.browser.lab import running_lab
from tests.widgets import samples

CLICKS = 40
CELL = """from rulesbook_widgets.hexes.live_map import HexMap
window = Window(0, 0, 48, 25)
(board := HexMap(picture(window=window), lambda place: board.draw(picture(place, window))))"""

TIMED_CLICK = """async (figure, [x, y]) => {
    const box = figure.getBoundingClientRect(), counters = [...figure.querySelectorAll('.curve')].at(-1).parentNode;
    const drawn = new Promise(done => new MutationObserver((_, watch) => { watch.disconnect(); done(); })
        .observe(counters, {subtree: true, attributes: true}));
    const start = performance.now();
    document.elementFromPoint(box.x + x, box.y + y).dispatchEvent(
        new MouseEvent('click', {bubbles: true, clientX: box.x + x, clientY: box.y + y}));
    await drawn;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def main() -> None:
    times = []
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        notebook = lab.open(Path(samples.__file__).read_text(encoding="utf-8"), CELL)
        figure = notebook.page.locator(".rulesbook-hex-map")
        figure.get_by_text("Aphid").wait_for()
        figure.scroll_into_view_if_needed()
        for click in range(CLICKS):
            times.append(figure.evaluate(TIMED_CLICK, [100 + 70 * (click % 10), 280 + 30 * (click // 10)]))
            notebook.settle()
    slow = statistics.quantiles(times, n=10)[-1]
    print(f"{CLICKS} clicks, median {statistics.median(times):.0f} ms, 90th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main()
