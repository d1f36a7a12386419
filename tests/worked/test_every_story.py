"""What must be true of each story in the chapters."""

from random import Random

import pytest

import rulesbook as rb
from rulesbook.book.examples import worded
from rulesbook.book.lookup import by_mark
from rulesbook.worked import check, stories
from rulesbook.worked.shelf import worked_cells

CELLS = worked_cells(rb.games())
CHAPTERS = list(dict.fromkeys(cell.chapter.address for cell in CELLS))
TRIALS = 6


def told_in(address):
    return [(cell, story) for cell in CELLS if cell.chapter.address == address for story in cell.stories()]


@pytest.mark.parametrize("address", CHAPTERS)
def test_each_question_has_a_taught_rule_steps_and_an_answer_and_is_stored_as_it_runs(address):
    for cell, story in told_in(address):
        telling = story.tell().checked()
        assert telling.tale.examples == cell.stored and telling.html() == story.tell().html(), story
        assert story.game == address.partition("/")[0] and telling.tale.parts, story
        for part in telling.tale.parts:
            assert part.rule in by_mark(story.game) and part.lines and part.computed is not None, (story, part.id)
            assert part.question.endswith("?"), part.question


@pytest.mark.parametrize("address", CHAPTERS)
def test_the_engines_own_answer_is_accepted_as_a_typed_claim(address):
    for _, story in told_in(address):
        parts = story.tell().tale.parts
        for part in (it for it in parts if it.id or it is parts[-1]):
            answer = part.computed
            typed = {name: worded(it) for name, it in answer.items()} if isinstance(answer, dict) else worded(answer)
            assert check(story.game, part.id or story.name, typed).is_right, (story, typed)


@pytest.mark.parametrize("address", CHAPTERS)
def test_other_inputs_and_dice_give_an_answer_or_a_plain_refusal(address):
    for _, story in told_in(address):
        rng = Random(story.name)
        ends = [{name: choices[end]} for name, choices in story.choices.items() for end in (0, -1)]
        mixed = [{name: rng.choice(choices) for name, choices in story.choices.items()} for _ in range(TRIALS)]
        for inputs in (*ends, *mixed, {}, {}):
            dice = [rng.choice(it.throw.totals) for it in story.tell(inputs, is_lenient=True).tale.cup.rolled]
            telling = story.tell(inputs, dice, is_lenient=True)
            assert telling.stopped or all(part.computed is not None for part in telling.tale.parts), (story, inputs)
            assert not telling.tale.examples and "Your version" in telling.html()


@pytest.mark.parametrize("game", rb.games())
def test_names_and_ids_are_not_shared(game):
    told = [story for cell in worked_cells([game]) for story in cell.stories()]
    ids = [example.id for cell in worked_cells([game]) for example in cell.stored]
    assert len(told) == len(stories(game)) and len(ids) == len(set(ids))


def test_every_example_is_a_story_and_most_are_played_and_pictured():
    examples = [example for cell in CELLS for example in cell.stored]
    assert len(examples) == 289 and all(it.question and it.rule and it.steps for it in examples)
    assert sum(it.played for it in examples) >= 180 and sum(it.pictured for it in examples) >= 230
    assert all(it.correct for it in examples if it.status == "misprint")
