"""From a link to the first move in the playable edition: python -m benchmarks.first_move_in_browser [DIR]

Each run is a new browser profile, so nothing is cached. The server is on loopback and compresses nothing. The clock
stops when the first click has been answered. DIR keeps the built edition for the next time.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import rulesbook as rb
from tests.browser.bare import chromium_browser
from tests.browser.served import Files, serving

if __name__ == "__main__":
    with (
        TemporaryDirectory() as scratch,
        serving(Path([*sys.argv[1:], scratch][0])) as site,
        chromium_browser() as browser,
    ):
        for game in rb.games():
            for scenario in (rb.scenarios(game)[0], rb.scenarios(game)[-1]):
                page, Files.sent, start = browser.new_page(viewport={"width": 1366, "height": 768}), 0, perf_counter()
                page.goto(f"{site}play.html?game={game}&scenario={scenario}&seed=1")
                moment = page.locator(".rb-table").get_attribute("data-moment", timeout=120_000)
                page.locator(".rb-go").click()
                page.locator(f".rb-table:not([data-moment='{moment}'])").wait_for()
                print(f"{game} {scenario}: {perf_counter() - start:.1f} s, {Files.sent / 1e6:.1f} MB", flush=True)
                page.close()
