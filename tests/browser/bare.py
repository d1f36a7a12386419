"""The table on a page of its own, with no Jupyter. It opens in a second, and shows that the table needs no host."""

import json
import traceback
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright
from rulesbook_widgets.table import host

from rulesbook.book import site
from rulesbook.presenter.gestures import Wire
from rulesbook.tabletop import viewer
from tests.browser.lab import QUIET, find_chromium, watch

ORIGIN = "http://127.0.0.1"  # every request is answered here, and none is sent
TURN = viewer.script(Path(site.__file__).with_name("site_files") / "turn.js")  # paints the 3D view with no pythreejs
PAGE = """<!doctype html><meta charset="utf-8"><style>body {{ margin: 0 }} {css}</style>
<div class="rb-host" style="max-width:{width}px"></div><script>{turn}</script><script type="module">
import {{ mount }} from "./table.js";
window.asked = 0;
let last = Promise.resolve();
const stage = document.createElement("div");
const solid = canvasViewer(stage);
const table = mount(document.querySelector(".rb-host"), (gesture) => {{
    window.asked++;
    last = last.then(async () => {{
        JSON.parse(await answer(JSON.stringify(gesture))).forEach(table.receive);
        window.asked--;
    }});
}}, () => document.querySelector("[data-slot=solid]:empty")?.append(stage), (drawing) => solid.show(drawing));
</script>"""
SETTLED = """async () => {
    const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    for (let tries = 0; !tries || window.asked; tries++) {
        if (tries > 1000) throw new Error("a gesture was never answered");
        await frame();
    }
}"""


@contextmanager
def chromium_browser(*flags):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=[*QUIET, *flags])
        yield browser
        browser.close()


class BareTable:
    """By default it has the 940 by 612 pixels that Lab leaves on a small laptop. `settings` are Playwright's."""

    def __init__(self, browser, presenter, width=940, height=768, **settings):
        self.page, wire = browser.new_page(viewport={"width": width, "height": height}, **settings), Wire()
        self.errors = watch(self.page, ORIGIN)
        html = PAGE.format(css=host.STYLE + viewer.STYLE, width=width, turn=TURN)

        def serve(route):
            name = urlsplit(route.request.url).path.strip("/")
            route.fulfill(path=Path(host.__file__).with_name(name)) if name.endswith(".js") else route.fulfill(
                body=html
            )

        def answer(gesture):
            try:
                return json.dumps(list(wire.answer(presenter, json.loads(gesture))))
            except Exception:
                self.errors.append(traceback.format_exc())
                return "[]"

        self.page.route("**/*", serve)
        self.page.expose_function("answer", answer)
        self.page.goto(ORIGIN)
        self.page.wait_for_selector(".rb-board")
        self.settle()

    def settle(self):
        """Wait for every answer, and skip any playback."""
        self.page.evaluate(SETTLED)
        self.page.evaluate("document.querySelector('.rb-skip')?.click()")
        self.page.evaluate(SETTLED)
        assert not self.errors, "\n".join(self.errors)

    def click(self, selector):
        self.page.locator(selector).first.click()
        self.settle()

    def point(self, selector):
        self.page.locator(selector).first.hover()
        self.settle()

    def screenshot(self, path):
        self.page.wait_for_timeout(150)  # the 3D view follows the page
        self.page.locator(".rb-host").screenshot(path=path, animations="disabled")
