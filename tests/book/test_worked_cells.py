"""Which figures a chapter's cells use."""

import re

import pytest

import rulesbook as rb
from rulesbook.book.chapters import chapters
from rulesbook.core.figures import IN_FORCE

ON_SHIPPED = "rb.shipped_figures_here()\n"
SCRIPTED = re.compile(r"\b(?:example|exercise|rolls|play|take_defaults)\(|\bdice=[\[(]")
PLAYABLE = re.compile(r"\b(?:PlayPanel|Launcher|TurnTracker|Tinker|TableExplorer)\(")


@pytest.mark.parametrize("game", rb.games())
def test_a_worked_cell_that_reads_figures_asks_for_the_shipped_ones_and_a_game_to_play_does_not(game, monkeypatch):
    for chapter in chapters(game):
        first, *others = chapter.code
        names = {}
        exec(first, names)
        for source in others:
            if "@story(" in source:  # a story sees to that itself
                continue
            if PLAYABLE.search(source):
                assert ON_SHIPPED not in source, f"An owner would play on the shipped figures in {chapter.address}"
            elif SCRIPTED.search(source) and not source.startswith(ON_SHIPPED):
                advice = f"In {chapter.address}, begin this cell with {ON_SHIPPED}{source}"
                with monkeypatch.context() as patch:
                    patch.setattr(IN_FORCE, "get", lambda advice=advice: pytest.fail(advice))
                    try:
                        exec(source, dict(names))
                    except NameError:  # it uses what an earlier cell worked out
                        pytest.fail(advice)
