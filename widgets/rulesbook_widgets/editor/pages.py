"""The four parts of the scenario editor's form."""

from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from typing import Any, Protocol

import ipywidgets as w

from rulesbook.core.errors import BadInput
from rulesbook.core.plain_data import from_data
from rulesbook_widgets.editor.drafting import Choice, Drafting
from rulesbook_widgets.editor.entries import EntryForm
from rulesbook_widgets.editor.stage import Entry, Stage
from rulesbook_widgets.exhibit import button, close_all, dropdown, fields, row, set_visible, update
from rulesbook_widgets.lifeline import repeatable
from rulesbook_widgets.look.cards import heading, styled, unlabelled
from rulesbook_widgets.play.options import OptionsForm


class Attempt(Protocol):
    def __call__(self, job: Callable[[], object], typing: str = "") -> None: ...


class Page(w.VBox):  # type: ignore[misc]
    advice = ""  # shown under the board

    def __init__(self, drafting: Drafting, attempt: Attempt) -> None:
        super().__init__()
        self._drafting, self._attempt, self._is_filling = drafting, attempt, False

    def show(self, typing: str = "") -> None:
        """Bring the boxes up to date, except the one that is named in `typing`."""
        self._is_filling = True
        try:
            self._fill(typing)
        finally:
            self._is_filling = False

    def _fill(self, typing: str) -> None:
        raise NotImplementedError

    def _watch(self, control: w.Widget, job: Callable[[Any], object], typing: str = "") -> None:
        def on_change(_: object) -> None:
            if not self._is_filling:
                self._attempt(partial(job, control.value), typing)

        control.observe(on_change, "value")

    def _button(self, text: str, change: Callable[[Stage], object]) -> w.Button:
        made = button(text)
        made.on_click(lambda _: self._attempt(partial(self._drafting.edit, change)))
        return made

    def _form(self, entries: Callable[[Stage], list[Entry]]) -> EntryForm:
        def put(name: str, value: Any, stage: Stage) -> None:
            next(entry for entry in entries(stage) if entry.field.name == name).put(value)

        def edit(name: str, value: Any) -> None:
            form.show(entries(self._drafting.stage), name)  # another box may still show what was refused
            form.form.check()
            self._drafting.edit(partial(put, name, value), (id(form), name, self._drafting.chosen))

        form = EntryForm(lambda name, value: self._attempt(partial(edit, name, value), name))
        return form


class ForcesPage(Page):
    def __init__(self, drafting: Drafting, attempt: Attempt, own: Callable[[], Mapping[str, Any]]) -> None:
        super().__init__(drafting, attempt)
        self._own, self._recruits, self._offered_for = own, dict[str, Any](), ""
        self.force, self.roster = styled(dropdown("Side"), "grow"), unlabelled(styled(dropdown("Roster"), "grow"))
        self.units = unlabelled(styled(w.Select(description="Units", rows=4), "roll"))
        self.force_form, self.unit_form = self._form(self._force_entries), self._form(self._unit_entries)
        self.add_force_button = self._button("New", self._add_force)
        self.remove_force_button = self._button("Remove", lambda stage: stage.remove_force(drafting.chosen.force))
        self.add_button = repeatable(self._button("Add", self._enlist))
        self.remove_button = self._button("Remove this unit", self._discharge)
        self.own_button = button("My designs", tooltip="Look again for designs of your own")
        self.own_button.on_click(lambda _: attempt(self._look_for_own))
        self.children = (
            row(self.force, self.add_force_button, self.remove_force_button),
            self.force_form,
            row(self.roster, self.add_button, self.own_button),
            self.units,
            self.unit_form,
            row(self.remove_button),
        )
        self._watch(self.force, lambda force: drafting.choose(Choice(force)))
        self._watch(self.units, lambda unit: drafting.choose(Choice(drafting.chosen.force, unit)))

    def _force_entries(self, stage: Stage) -> list[Entry]:
        return stage.force_entries(self._drafting.chosen.force)

    def _unit_entries(self, stage: Stage) -> list[Entry]:
        force, unit = self._drafting.chosen
        return [] if unit is None else stage.unit_entries(force, stage.units(force)[unit], self._drafting.shown)

    def _add_force(self, stage: Stage) -> object:
        stage.add_force()
        return stage.all_units()[-1]

    def _enlist(self, stage: Stage) -> object:
        return stage.enlist(self._drafting.chosen.force, self._recruits[self.roster.value])

    def _discharge(self, stage: Stage) -> None:
        force, _ = self._drafting.chosen
        if len(stage.units(force)) == 1:
            raise BadInput(f"A {stage.force_word} needs a unit. Add another before you remove this one.")
        stage.discharge(force, self._drafting.unit_in(stage))

    def _look_for_own(self) -> None:
        if not (own := self._own()):
            raise BadInput("You have no designs yet. Make one with this game's tools on the home page, or Upload one.")
        self.offer_own(next(iter(own)))

    def offer_own(self, wanted: str = "") -> None:
        stage, was = self._drafting.stage, f"{wanted} (yours)" if wanted else self.roster.value
        self._recruits = {f"{name} (yours)": it for name, it in self._own().items()} | dict(stage.stock())
        update(self.roster, options=list(self._recruits))
        self.roster.value, self._offered_for = was if was in self._recruits else self.roster.options[0], stage.rules

    def _fill(self, typing: str) -> None:
        drafting, stage, (force, unit) = self._drafting, self._drafting.stage, self._drafting.chosen
        if self._offered_for != stage.rules:
            self.offer_own()
        self.force.description = stage.force_word.capitalize()
        self.add_force_button.description = f"New {stage.force_word}"
        for control, labels, value in ((self.force, stage.forces(), force), (self.units, drafting.labels(), unit)):
            options = tuple((label, place) for place, label in enumerate(labels))
            update(control, **({} if options == control.options else {"options": options}), value=value)
        for part in (self.add_force_button, self.remove_force_button):
            set_visible(part, stage.can_add_forces)
        set_visible(self.remove_button, unit is not None)
        self.force_form.show(self._force_entries(stage), typing)
        self.unit_form.show(self._unit_entries(stage), typing)
        todo = "Click a unit to choose it." if unit is None else "Click where it should start, or drag it there."
        self.advice = f"{todo} {stage.placing}"


class MapPage(Page):
    def __init__(self, drafting: Drafting, attempt: Attempt) -> None:
        super().__init__(drafting, attempt)
        self.form, self.brush = self._form(lambda stage: stage.map_entries()), dropdown("A click on the map")
        self.children = (self.form, fields(self.brush))

    def _fill(self, typing: str) -> None:
        stage = self._drafting.stage
        self.form.show(stage.map_entries(), typing)
        if (brushes := tuple(stage.brushes())) != self.brush.options:
            update(self.brush, options=brushes, index=0 if brushes else None)
        set_visible(self.brush, brushes)
        self.advice = "Click the map to change it." if brushes else ""


class GoalPage(Page):
    def __init__(self, drafting: Drafting, attempt: Attempt) -> None:
        super().__init__(drafting, attempt)
        self.form, self.told = self._form(lambda stage: stage.goal_entries()), styled(w.HTML(), "prose")
        self.options: OptionsForm | None = None

    def _fill(self, typing: str) -> None:
        scenario, stage = self._drafting.scenario, self._drafting.stage
        self.form.show(stage.goal_entries(), typing)
        self.advice = stage.aiming
        self.told.value = f"<p><b>To win.</b> {escape(self._drafting.goal)}</p>"
        if typing != "options":
            options, old = from_data(scenario.rules.options_type, dict(scenario.options), "The options"), self.options
            if old is None or old.defaults != options or old.is_edited:
                self.options = OptionsForm(scenario.rules.game, options, partial(self._attempt, self._opt, "options"))
                self.options.hide(self.form.form.controls.keys() - scenario.options.keys())  # one box for each thing
                self.children = (self.form, self.told, w.HTML(heading("Options")), self.options)
                if old:
                    close_all(old)

    def _opt(self) -> None:
        assert self.options
        try:
            self._drafting.set_options(self.options.chosen)
        except BadInput as fault:
            raise BadInput(self.options.reworded(fault)) from None


class BriefingPage(Page):
    advice = "The players read this when the game opens, and it heads the printed kit."

    def __init__(self, drafting: Drafting, attempt: Attempt) -> None:
        super().__init__(drafting, attempt)
        looks = {"layout": {"width": "auto"}, "continuous_update": True}
        self.title = w.Text(description="Name of the scenario", **looks)
        self.story = w.Textarea(description="Story", rows=12, placeholder="Who is here, and why?", **looks)
        self.children = (styled(w.VBox([self.title, self.story]), "written"),)
        self.refused: dict[str, str] = {}  # text that the scenario cannot hold, kept for its author to mend
        self._watch(self.title, partial(self._word, "title"), "title")
        self._watch(self.story, partial(self._word, "story"), "story")

    def _word(self, part: str, text: str) -> None:
        self.refused[part] = text
        self._drafting.word(**{part: " ".join(text.split()) if part == "title" else text.strip()})
        del self.refused[part]

    def _fill(self, typing: str) -> None:
        for name, box in (("title", self.title), ("story", self.story)):
            if name != typing:
                box.value = self.refused.get(name, getattr(self._drafting.scenario.briefing, name))
