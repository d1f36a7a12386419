"""Chapters in a real browser. `make tour` runs them all; otherwise each game's first stands for the rest."""

import os

import pytest
from playwright.sync_api import expect

import rulesbook as rb
from rulesbook.book.chapters import BOOK, Chapter, chapters

FRONT = [Chapter(path) for path in sorted(BOOK.glob("*.ipynb")) if path.stem != "index"]
TOUR = [chapter for game in rb.games() for chapter in chapters(game)[: None if os.environ.get("TOUR") else 1]]


@pytest.mark.parametrize("chapter", FRONT + TOUR, ids=lambda chapter: chapter.address)
def test_a_chapter_runs_and_every_widget_renders(lab, chapter):
    page = lab.open(chapter.path).page
    stored = chapter.path.read_text(encoding="utf-8")
    widgets = page.locator(".jp-OutputArea-output > .jupyter-widgets.widget-vbox")
    expect(widgets).to_have_count(stored.count(": run this cell to use it>") + stored.count('"@story('))
    expect(page.locator(".jupyter-widgets-error-widget, .jp-OutputArea :text('Loading widget')")).to_have_count(0)
    if folder := os.environ.get("TOUR"):
        lab.opened[-1].screenshot(f"{folder}/{chapter.address.replace('/', '-')}.png")
