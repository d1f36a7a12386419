"""The 3D scene."""

from itertools import combinations

from playwright.sync_api import expect

SCENE = """
from rulesbook.battlefleet.boards.models import MINER
from rulesbook.tabletop.solids import Drawing
from rulesbook_widgets.drawing.scene import Scene

drawing, picks = Drawing("Test", (-5, -5, -5), (5, 5, 5)), []
drawing.craft(MINER, (4, 0, 4), 1, "orange", key="lone")
drawing.label((4, 0, 4), "<b>Lone</b>", key="lone")
drawing.halo("lone", "white")
for n in range(40):
    drawing.label((-3, n / 40, -3), f"Crowd {n}", priority=n + 1)
scene = Scene(picks.append, height="400px")
scene.draw(drawing)
scene
"""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def overlap(a, b):
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in (("x", "width"), ("y", "height")))


def colour_at(page, x, y):
    script = """(canvas, [x, y]) => {
        const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        const { left, top } = canvas.getBoundingClientRect();
        pen.drawImage(canvas, 0, 0);
        return [...pen.getImageData(x - left, y - top, 1, 1).data];
    }"""
    return page.locator(".rb-solid canvas").evaluate(script, [x, y])


def test_a_scene_turns_with_its_labels_follows_its_box_and_reports_clicks(lab):
    notebook = lab.open(SCENE)
    page = notebook.page
    halo, name = page.locator(".rb-solid-halo"), page.get_by_text("<b>Lone</b>", exact=True).last
    expect(halo).to_be_visible()
    x, y = middle(halo)
    page.mouse.click(x, y)
    page.mouse.click(x, y)
    page.mouse.click(x - 150, y)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 200, y + 30, steps=4)
    page.mouse.up()
    notebook.settle()
    assert notebook.evaluate("picks") == "['lone', 'lone']"
    assert abs(middle(halo)[0] - x) > 30

    page.set_viewport_size({"width": 900, "height": 1100})
    page.wait_for_function(
        "(el => el.querySelector('canvas').width === el.clientWidth)(document.querySelector('.rb-solid'))"
    )
    notebook.settle()
    red, _, blue, opacity = colour_at(page, *middle(halo))
    assert opacity == 255 and (red, blue) != (0, 0)
    assert abs(middle(name)[0] - middle(halo)[0]) < 80
    shown = page.locator(".rb-solid-label:visible")
    assert "Crowd 39" in shown.all_inner_texts() and "Crowd 0" not in shown.all_inner_texts()
    assert not any(overlap(a, b) for a, b in combinations([label.bounding_box() for label in shown.all()], 2))


def test_without_webgl_a_scene_stays_empty_and_says_so(lab):
    with lab.in_a_browser_with("--disable-3d-apis"):
        notebook = lab.open(SCENE)
        expect(notebook.page.locator(".jp-OutputArea [data-webgl=none]")).to_be_attached()
        notebook.settle()
        assert notebook.evaluate("scene.has_webgl") == "False"
        expect(notebook.page.locator(".jp-OutputArea canvas, .rb-solid")).to_have_count(0)
        assert notebook.errors == []
