"""From a link to the first move in `rulesbook play`: python -m benchmarks.first_move_in_play

The server is running already. Each run is a new browser profile and a new kernel. The clock stops when the blue
button's first click has been answered.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import rulesbook as rb
from tests.browser.bare import chromium_browser
from tests.browser.lab import announced

if __name__ == "__main__":
    with (
        TemporaryDirectory() as scratch,
        announced([sys.executable, "-m", "rulesbook", "play"], Path(scratch)) as address,
        chromium_browser() as browser,
    ):
        for game in rb.games():
            for scenario in (rb.scenarios(game)[0], rb.scenarios(game)[-1]):
                page, start = browser.new_page(viewport={"width": 1366, "height": 768}), perf_counter()
                page.goto(f"{address.geturl()}&game={game}&scenario={scenario}&seed=1", timeout=120_000)
                run = page.evaluate("performance.getEntriesByType('navigation')[0].responseEnd") / 1000
                moment = page.locator(".rb-table").get_attribute("data-moment", timeout=120_000)
                page.locator(".rb-go").click()
                page.locator(f".rb-table:not([data-moment='{moment}'])").wait_for()
                print(f"{game} {scenario}: {perf_counter() - start:.1f} s, with {run:.1f} s before the page was whole")
                page.close()
