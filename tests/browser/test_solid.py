"""The 3D view, in pythreejs."""

from itertools import combinations

from playwright.sync_api import expect

PANEL = """
import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook_widgets import PlayPanel

crowd = [bf.ship(201 + n, "Martians", (0, n % 2, 0)) for n in range(9)]
ships = bf.ship(301, at=(-4, 2, 3)), bf.ship(302, "Martians", (2, -2, -1)), *crowd
game = rb.new_game("battlefleet", bf.position(*ships), seed=1)
while not game.stage.endswith("Combat Phase"):
    game.play(game.legal_actions()[0])
PlayPanel(game)
"""
PAINT_UNDER = """halo => {
    const canvas = halo.closest(".rb-solid").querySelector("canvas");
    const [ring, box] = [halo, canvas].map((it) => it.getBoundingClientRect());
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    pen.drawImage(canvas, 0, 0);
    return pen.getImageData(ring.x + ring.width / 2 - box.x, ring.y + ring.height / 2 - box.y, 1, 1).data[3];
}"""
FILLS_ITS_PANE = """() => {
    const canvas = document.querySelector(".rb-solid canvas");
    return canvas.width === canvas.closest(".rb-pane").clientWidth;
}"""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def overlap(a, b):
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in (("x", "width"), ("y", "height")))


def test_the_3d_view_turns_with_its_labels_and_takes_the_same_clicks_as_the_flat_ones(lab):
    notebook = lab.open(PANEL)
    page = notebook.page
    labels, held = page.locator(".rb-solid-label:visible"), page.locator(".rb-solid-halo").first
    expect(labels.filter(has_text="301")).to_be_visible()
    move = page.locator(".rb-table").get_attribute("data-move")

    page.mouse.move(*(start := middle(labels.filter(has_text="302"))))
    page.mouse.down()
    page.mouse.move(start[0] - 120, start[1] + 10, steps=4)
    page.mouse.up()
    page.set_viewport_size({"width": 1400, "height": 1000})
    page.wait_for_function(FILLS_ITS_PANE)
    notebook.settle()
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0)  # a drag chooses nothing
    assert held.evaluate(PAINT_UNDER) == 255
    boxes = page.eval_on_selector_all(
        ".rb-solid-label, .rb-solid-note",
        "all => all.filter((it) => !it.style.visibility).map((it) => it.getBoundingClientRect().toJSON())",
    )
    assert len(boxes) > 10 and not any(overlap(a, b) for a, b in combinations(boxes, 2))

    page.mouse.click(*middle(labels.filter(has_text="302")))
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    expect(page.locator(".rb-go")).to_have_text("Fire at Transport 302")
    page.wait_for_timeout(300)
    page.mouse.click(*middle(page.locator(".rb-solid-halo").nth(1)))
    expect(page.locator(".rb-table")).not_to_have_attribute("data-move", move)


def test_without_webgl_the_flat_views_take_the_space(lab):
    with lab.in_a_browser_with("--disable-3d-apis"):
        notebook = lab.open(PANEL)
        expect(notebook.page.locator(".rb-pane")).to_have_count(2)
        notebook.settle()
        expect(notebook.page.locator(".jp-OutputArea canvas, [data-do=solid]")).to_have_count(0)
        assert notebook.evaluate("list(_.host.slots)") == "['files']" and notebook.errors == []
