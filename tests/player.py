"""A player at the table, with no browser. Every gesture goes through the presenter, as the page's would."""

import rulesbook as rb
from rulesbook.presenter import Gesture, Presenter
from rulesbook.presenter.seating import sitting_for
from rulesbook.tabletop.nodes import markup

# A scenario of each rule set.
SCENARIOS = [
    ("battlefleet", "first-pallas"),
    ("battlefleet", "war"),
    ("galleons", "john-bulls-tyranny"),
    ("galleons", "red-captains"),
    ("battlespace", "dropship-duel"),
    ("battlespace", "aero-dogfight"),
    ("ftcamp", "border-station"),
]
WITH_AN_EXPERT = [it for it in SCENARIOS if "expert" in rb.new_game(*it).rules.opponents]


class Player:
    def __init__(self, game, you=None, computer="standard", presenter=None):
        self.presenter = presenter or Presenter(sitting_for(game, you, computer))
        self.clicks, self.cues = 0, []

    @classmethod
    def at(cls, panel):
        return cls(None, presenter=panel.presenter)

    @property
    def game(self):
        return self.presenter.sitting.game

    @property
    def frame(self):
        return self.presenter.frame()

    @property
    def html(self):
        """All that the page is sent."""
        return markup(self.presenter.cue().page)

    @property
    def order(self):
        """The one that is drawn on the board."""
        return self.presenter.standing.decision.hand.order

    @property
    def tip(self):
        tip = self.frame.picture.tip
        return " ".join([*tip.lines, tip.rule]).strip() if tip else ""

    @property
    def result(self):
        return "\n".join(line.text for line in self.frame.result)

    @property
    def controls(self):
        frame = self.frame
        return [frame.go, *frame.buttons, *frame.orders.buttons, *(frame.curtain.controls if frame.curtain else ())]

    def pane(self, key=""):
        return next(pane for pane in self.frame.picture.panes if key in ("", pane.key))

    def gesture(self, kind, **fields):
        self.clicks += kind in ("click", "drag")
        self.cues = list(self.presenter.answer(Gesture(kind, **{"moment": self.frame.moment} | fields)))

    def wait(self):
        """For as long as the table is busy, as the page does by sending its tickets back."""
        while self.presenter.is_busy:
            self.cues += self.presenter.work()

    def _on(self, kind, piece=None, place=None, at=None, pane=""):
        """`piece` and `place` are keys. `at` is any point, in the board's units."""
        if piece is not None:
            return self.gesture(kind, piece=str(piece), pane=pane)
        shown = self.pane(pane)
        at = at or next(spot.at for spot in shown.spots if spot.key == place)
        x, y = self.presenter.viewer.camera(shown).pixel(at)
        return self.gesture(kind, pane=shown.key, x=x, y=y, place="" if place is None else str(place))

    def point(self, piece=None, **where):
        self._on("point", piece, **where)

    def click(self, piece=None, **where):
        self._on("click", piece, **where)

    def drag(self, at, pane=""):
        self._on("drag", at=at, pane=pane)

    def press(self, text):
        """The first button whose text begins so, under "More" if need be."""
        if not any(it.text.startswith(text) for it in self.controls) and any(
            it.text == "More…" for it in self.controls
        ):
            self.press("More…")
        button = next((it for it in self.controls if it.text.startswith(text)), None)
        assert button and button.is_enabled, f"no {text!r} among {[it.text for it in self.controls]}"
        self.do(button.do, button.value)

    def do(self, do, value=""):
        self.gesture("click", do=do, value=value)

    def dial(self, name, value):
        assert any(
            dial.name == name and (not dial.choices or str(value) in dial.choices) for dial in self.frame.orders.dials
        )
        self.do(f"dial:{name}", str(value))

    def go(self):
        self.press(self.frame.go.text)
