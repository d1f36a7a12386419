"""The code-free app and the static edition."""

import re
import sys
import time

import pytest
from playwright.sync_api import expect

import rulesbook as rb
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


def linked(address, query):
    return address._replace(query=f"{query}&{address.query}").geturl()


def kernel_of(html, address):
    return address._replace(path="/api/kernels/" + re.search(r'"kernelId": "([^"]+)"', html)[1])


def assert_stops(kernel):
    with pytest.raises(OSError, match="404"):
        for _ in range(240):
            fetch(kernel)
            time.sleep(0.5)


def test_the_app_follows_links_keeps_the_token_out_and_stops_its_kernels(page, tmp_path):
    with announced([*PLAY, "galleons"], tmp_path) as address:
        assert address.hostname == "127.0.0.1" and "token=" in address.query
        assert "kernelId" not in fetch(address._replace(query=""))
        (tmp_path / "my-rulesbook" / "sheet.svg").write_text("<svg/>")
        with pytest.raises(OSError, match="403"):
            fetch(address._replace(path="/voila/files/sheet.svg", query=""))

        errors = watch(page, f"http://{address.netloc}")
        page.goto(address.geturl())
        expect(page.locator(".rb-posters h2").first).to_have_text("Sky Galleons of Mars")
        first = kernel_of(page.content(), address)
        page.get_by_role("link", name="The First Battle of Pallas").click()
        play_to_the_burns(page)
        expect(page.locator("canvas").first).to_be_visible()
        expect(page).to_have_url(re.compile(r"\?game=battlefleet&scenario=first-pallas&.*saved="))
        assert "token" not in page.url and "import" not in page.inner_text("body")
        move = page.locator(".rb-table").get_attribute("data-move")
        page.go_back()
        page.locator(".rb-continue a").click()
        expect(page.locator(".rb-table")).to_have_attribute("data-move", move)
        assert "execution_state" in fetch(first)

        page.reload()
        expect(page.locator(".rb-table")).to_have_attribute("data-move", move)
        assert_stops(first)

        passage = rb.rule("galleons", "Ramming")[0]
        page.goto(f"http://{address.netloc}/voila/render/{passage.chapter.address}#{passage.fragment}")
        expect(page.locator("#waking")).to_have_count(0)
        expect(page.locator(":target")).to_be_in_viewport()
        expect(page.get_by_role("link", name="Next ›")).to_be_in_viewport()
        assert "import" not in page.inner_text("body") and errors == []
        last = kernel_of(page.content(), address)
        assert "execution_state" in fetch(last)
        page.close()
        assert_stops(last)


def test_the_app_shuts_down_a_kernel_whose_page_is_lost(tmp_path):
    with announced([*PLAY, "--idle", "20"], tmp_path) as address:
        kernel = kernel_of(fetch(address._replace(path="/voila/render/look-up-and-practice.ipynb")), address)
        assert "execution_state" in fetch(kernel)
        assert_stops(kernel)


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
