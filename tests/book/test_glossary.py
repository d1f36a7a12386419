import re

import pytest

import rulesbook as rb
from rulesbook.book.chapters import chapters
from rulesbook.book.glossary import explained, unexplained, uses
from rulesbook.book.lookup import by_mark

every_game = pytest.mark.parametrize("game", rb.games())


def test_only_a_terms_first_use_in_prose_is_explained():
    text = "# Kites\n\n**[Kites]** `kite` [a kite](kite.ipynb) <i title='kite'>Kites</i> and a kite, or a kitemark."
    marked = explained("galleons", text)
    assert (
        marked.count("<abbr") == 1 and f'title="{rb.glossary("galleons")["kite"].meaning}">Kites</abbr></i>' in marked
    )
    assert unexplained(marked) == text


@every_game
def test_each_term_has_a_short_meaning_and_a_taught_rule(game):
    for word, term in rb.glossary(game).items():
        assert term.meaning.endswith(".") and len(term.meaning) <= 200 and "|" not in term.meaning, word
        assert not term.rule or term.rule in by_mark(game), word


@every_game
def test_no_term_is_used_before_the_paragraph_that_introduces_it_in_italics(game):
    met, early = set(), []
    for chapter in chapters(game):
        prose = "\n\n".join(cell.source for cell in chapter.cells if cell.kind == "markdown")
        for paragraph in prose.split("\n\n"):
            found = {word for word, _, _ in uses(game, paragraph)} - met
            stressed = re.findall(r"(?<!\*)\*([^*]+)\*(?!\*)", paragraph)
            introduced = {word for text in stressed for word, _, _ in uses(game, text)}
            early += [f"{word} in {chapter.path.stem}" for word in sorted(found - introduced)]
            met |= found
    assert early == [] and met == set(rb.glossary(game))
