"""A rule with its inputs on sliders."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any

import ipywidgets as w

from rulesbook.core.errors import RulesbookError
from rulesbook_widgets.exhibit import Exhibit, dropdown, fields
from rulesbook_widgets.look.cards import beside, card, styled
from rulesbook_widgets.text import notice, paper


def slider(description: str, values: range, value: int) -> w.IntSlider:
    return w.IntSlider(
        value,
        min=values[0],
        max=values[-1],
        step=values.step,
        description=description,
        style={"description_width": "initial"},
        layout={"width": "260px"},
    )


def bench(controls: Iterable[w.Widget], *results: w.Widget) -> w.HBox:
    """A card of controls beside a card of what follows from them."""
    return beside([styled(card(fields(*controls)), "dials")], [styled(card(*results), "answer")], "wide-results")


def as_html(result: Any) -> str:
    if hasattr(result, "_repr_html_"):
        return str(result._repr_html_())
    if hasattr(result, "_repr_svg_"):
        return paper(result._repr_svg_())
    return f'<div style="line-height:1.5;white-space:pre-wrap">{escape(str(result))}</div>'


class Tinker(Exhibit):
    """Shows `rule(**inputs)`. A range becomes a slider, starting half way; a list becomes a drop-down list."""

    def __init__(self, rule: Callable[..., object], **inputs: Sequence[Any]) -> None:
        super().__init__()
        self.rule, self.result = rule, w.HTML()
        self.controls = {}
        for name, values in inputs.items():
            words = name.replace("_", " ")
            if isinstance(values, range):
                self.controls[name] = slider(words, values, values[len(values) // 2])
            else:
                self.controls[name] = dropdown(words, options=[(str(value), value) for value in values])
            self.controls[name].observe(self.draw, "value")
        self.children = (bench(self.controls.values(), self.result),)
        self.draw()

    def draw(self, _: object = None) -> None:
        try:
            self.result.value = as_html(self.rule(**{name: c.value for name, c in self.controls.items()}))
        except RulesbookError as error:
            self.result.value = notice(error)

    def still_html(self) -> str:
        inputs = ", ".join(f"{control.description} {control.value}" for control in self.controls.values())
        return f"<div><i>With {escape(inputs)}:</i></div>{self.result.value}"
