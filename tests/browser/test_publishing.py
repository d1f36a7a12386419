"""The code-free app and the static edition."""

import re
import sys
import time

import pytest
from playwright.sync_api import expect

from rulesbook.book.site import build_site
from tests.browser.lab import announced, fetch, watch

PLAY = [sys.executable, "-m", "rulesbook", "play"]


@pytest.fixture
def page(lab_server):
    page = lab_server.browser.new_page(viewport={"width": 1280, "height": 1000})
    yield page
    page.close()


def play_to_the_burns(page):
    while "Burn" not in page.locator(".rb-track [aria-current]").inner_text():
        move = page.locator(".rb-table").get_attribute("data-move")
        page.locator(".rb-go[data-do=go]").click()
        expect(page.locator(f".rb-table:not([data-move='{move}']) .rb-go[data-do=go]")).to_be_visible()


def test_the_app_plays_with_no_code_and_no_cdn(page, tmp_path):
    with announced([*PLAY, "battlefleet"], tmp_path) as address:
        assert address.hostname == "127.0.0.1" and "token=" in address.query
        assert "Choose a game" not in fetch(address._replace(query=""))
        errors = watch(page, f"http://{address.netloc}")
        page.goto(address.geturl())
        page.get_by_role("button", name="Start", exact=True).click()
        play_to_the_burns(page)
        expect(page.locator("canvas").first).to_be_visible()
        assert "import" not in page.inner_text("body") and errors == []


def kernel_of(html, address):
    kernel = address._replace(path="/api/kernels/" + re.search(r'"kernelId": "([^"]+)"', html)[1])
    assert "execution_state" in fetch(kernel)
    return kernel


def assert_ends(kernel):
    with pytest.raises(OSError, match="404"):
        for _ in range(240):
            fetch(kernel)
            time.sleep(0.5)


def test_the_app_shuts_down_a_kernel_whose_page_is_lost(tmp_path):
    with announced([*PLAY, "--idle", "20"], tmp_path) as address:
        assert_ends(kernel_of(fetch(address._replace(path="/voila/render/index.ipynb")), address))


def test_a_reload_shuts_down_the_kernel_that_it_leaves(page, tmp_path):
    with announced(PLAY, tmp_path) as address:
        errors = watch(page, f"http://{address.netloc}")
        page.goto(address.geturl())
        expect(start := page.get_by_role("button", name="Start", exact=True)).to_be_visible()
        kernel = kernel_of(page.content(), address)
        page.reload()
        expect(start).to_be_visible()
        assert_ends(kernel)
        assert errors == []


def test_the_static_edition_searches_and_turns_its_plots_offline(page, tmp_path):
    build_site(tmp_path)
    errors = watch(page, tmp_path.as_uri())
    page.goto(min((tmp_path / "battlefleet").glob("*.html")).as_uri())
    page.get_by_label("Search the book").fill("20.13")
    page.locator("#found a").first.click()
    expect(page.locator("h1")).to_have_text("Two maps, one space")
    plot = page.locator("canvas").first
    before = plot.evaluate("canvas => canvas.toDataURL()")
    plot.drag_to(plot, source_position={"x": 100, "y": 100}, target_position={"x": 200, "y": 140})
    assert plot.evaluate("canvas => canvas.toDataURL()") != before and errors == []


def test_on_a_phone_a_question_is_answered_in_sight_and_its_link_lands_on_the_rule(page, tmp_path):
    build_site(tmp_path)
    errors = watch(page, tmp_path.as_uri())
    page.set_viewport_size({"width": 390, "height": 750})
    page.goto(min((tmp_path / "battlespace").glob("*.html")).as_uri())
    page.get_by_label("Search the book").fill("how far can I shoot")
    best = page.locator("#found a").first
    expect(best).to_be_in_viewport()
    best.click()
    expect(page.locator(":target")).to_have_text("[Range]")
    expect(page.locator(":target")).to_be_in_viewport()
    page.get_by_label("Search the book").fill("how far can I shoot")
    page.get_by_label("Game to search").select_option("galleons")
    expect(page.locator("#found b").first).to_have_text("[Fire Combat]")
    assert errors == []
