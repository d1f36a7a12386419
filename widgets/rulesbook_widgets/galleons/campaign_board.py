"""The campaign's map and ledger. During a battle the battle map takes their place."""

from collections.abc import Sequence
from html import escape
from itertools import accumulate

import ipywidgets as w

from rulesbook import catalog
from rulesbook.core.actions import Action
from rulesbook.core.errors import RulesbookError
from rulesbook.core.events import Event
from rulesbook.core.game import Game
from rulesbook.core.hexes import Hex
from rulesbook.galleons import Commission, March, Refit, Sail, atlas, load_design, rate, repair_bill, stock
from rulesbook.galleons.boards.sheet import ship_sheet
from rulesbook.galleons.campaign.atlas import COLUMNS, HOME, ROWS
from rulesbook.galleons.campaign.encounters import NUMBERS
from rulesbook.galleons.campaign.marching import marches
from rulesbook.galleons.campaign.state import CRUISE, TREK, YARD, Campaign
from rulesbook.galleons.campaign.voyage import in_reach
from rulesbook.tabletop.colours import GREEN, RED
from rulesbook.tabletop.svg import sheets_html
from rulesbook_widgets.exhibit import button, dropdown, row, set_visible
from rulesbook_widgets.galleons.battle_board import BattleMap
from rulesbook_widgets.hexes.live_map import Area, Compass, Counter, HexMap, Picture, Track, Window
from rulesbook_widgets.play.board import Board
from rulesbook_widgets.text import grid, notice

_LAYERS = {
    "territory": {
        "British": "#f3c9c9",
        "Neutral West": "#f6edd5",
        "Neutral Northeast": "#dfe9d3",
        "Neutral Southeast": "#d9e5f0",
        "Astusapes": "#c4946a",
        "Shistomik": "#b5b07f",
        "Shastapsh": "#e9b65c",
        "Oenotria": "#c5b3d6",
    },
    "terrain": {
        "Clear": "#dfe9d3",
        "Steppe": "#f6edd5",
        "Desert": "#f0d48f",
        "Hill": "#dcb98a",
        "Mountain": "#a06f50",
        "Grand Canal": "#8fc3e3",
        "Dry Canal": "#c9ccd1",
        "City": "#a99bbd",
    },
    "standing": {"friendly": "#bcdcf0", "neutral": "#f6edd5", "hostile": "#eeb48c"},
}
_SHOWN = 8  # lines of the ledger beside the map; the Records tab has them all


def ledger_html(view: Campaign, last: int = 0) -> str:
    balances = accumulate(entry.pounds for entry in view.ledger)
    rows = [(e.day, e.what, f"{e.pounds:+,}", f"{total:,}") for e, total in zip(view.ledger, balances, strict=True)]
    return grid(("Day", "Ledger", "£", "Balance"), rows[-last:])


def _summary(view: Campaign) -> str:
    facts: dict[str, object] = {
        "Day": f"{view.day} of {view.day + view.days_left - 1}",
        "Prize money": f"£{view.earned:,}",
        "Map": f"{atlas().cell.source} figures",
    }
    if own := view.ship:
        facts |= {"Ship": own.design.name, "Crew": f"{own.men}, {view.quality}"}
        if bill := repair_bill(own):
            facts["Repairs due"] = f"£{sum(bill.values()):,}"
    if view.prizes:
        facts["Prizes"] = ", ".join(prize.design.name for prize in view.prizes)
    if view.trek:
        facts["On foot"] = f"{view.trek.men} men, {view.trek.weeks} weeks"
    return f"{grid((), facts.items())}<br>{ledger_html(view, _SHOWN)}"


def _about(place: Hex) -> str:
    land = atlas().lands[place]
    told = f"{place}: {land}; {land.standing} on foot."
    if land.territory not in NUMBERS.labels["territory"]:
        return f"{told} No encounters."
    moving, patrolling = (NUMBERS.cell(land.territory, how) for how in NUMBERS.columns)
    return f"{told} An encounter on {moving} or less, or {patrolling} on patrol."


class CampaignMap(Board):
    """Give it a `game` to look at one without playing. With none, it shows a new campaign."""

    def __init__(self, game: Game | None = None) -> None:
        super().__init__()
        self.map, self.ledger, self.caption = HexMap(on_hex=self.click, width=440, height=600), w.HTML(), w.HTML()
        self.map.layout = {"flex": "none", "width": "450px"}
        self.layer = dropdown("Colour by", options=list(_LAYERS))
        self.layer.observe(lambda _: self._draw(), "value")
        self.file = w.Text("my-ship.json", layout={"width": "150px"})
        build, refit = button("Build this file"), button("Refit to it")
        build.on_click(lambda _: self._order(Commission))
        refit.on_click(lambda _: self._order(Refit))
        self.yard = row(self.file, build, refit)
        self.chart = w.HBox([self.map, w.VBox([self.layer, self.caption, self.ledger, self.yard])])
        self.battle: BattleMap | None = None
        self.children: tuple[w.Widget, ...] = (self.chart,)
        self._chosen: Hex | None = None
        game = game or catalog.new_game("galleons", "red-captains", seed=0)
        self.show(game.view(game.sides[0]), game.sides[0], game.log)
        self.preview(None)

    def show(self, view: Campaign, side: str, events: Sequence[Event]) -> None:
        self.view, self._chosen = view, None
        if view.battle:
            if self.battle is None:
                self.battle = BattleMap()
                self.children = (self.chart, self.battle)
            self.battle.choices = self.choices
            self.battle.show(view.battle, side, events)
        if self.battle:
            set_visible(self.battle, view.battle)
        set_visible(self.chart, not view.battle)
        set_visible(self.yard, self.choices and view.land.city == HOME and view.job.step in (YARD, CRUISE))

    def preview(self, action: Action | None) -> None:
        if self.view.battle and self.battle:
            return self.battle.preview(action)
        self._chosen = action.hex if isinstance(action, Sail | March) else None
        self._draw()
        if isinstance(action, Commission):
            design = stock(action.design) if isinstance(action.design, str) else action.design
            self._say(f"{design.name}: {rate(design)!r}.")
        return None

    def _reachable(self) -> Sequence[Hex]:
        view = self.view
        if view.outcome or view.job.step not in (CRUISE, TREK):
            return []
        return in_reach(view) if view.ship else marches(view)

    def click(self, place: Hex) -> None:
        """Go to a green hex; read about any other."""
        if self.choices and place in self._reachable():
            self.choices.play(Sail(place) if self.view.ship else March(place))
        elif place in atlas().lands:
            self._chosen = place
            self._draw()

    def _order(self, kind: type[Commission | Refit]) -> None:
        try:
            design = load_design(self.file.value.strip().strip('"'))
        except RulesbookError as error:
            self.caption.value = notice(error)
        else:
            if self.choices:
                self.choices.play(kind(design))

    def _say(self, text: str) -> None:
        self.caption.value = f'<div style="line-height:1.4;min-height:2.8em">{escape(text)}</div>'

    def _draw(self) -> None:
        view, layer, (lands, cities, _) = self.view, self.layer.value, atlas()
        ground = [
            Area([place for place, land in lands.items() if getattr(land, layer) == name], colour, name)
            for name, colour in _LAYERS[layer].items()
        ]
        tints = [Area(places, GREEN, "within reach")] if (places := self._reachable()) else []
        tints += [Area([self._chosen], RED)] if self._chosen else []
        pieces = [
            Counter(name, place, None, label=name, size=0.5) for name, place in cities.items() if place != view.hex
        ]
        pieces.append(Counter("you", view.hex, 0, label=view.land.city, is_selected=True))
        track = [Track([*view.track, view.hex])] if view.track else []
        window, wind = Window(0, 0, COLUMNS, ROWS), Compass(1.5, "Wind")
        self.map.draw(Picture(window, pieces, ground, tints, track, wind, ("Captain",), title="Mars (a house map)"))
        self.ledger.value = _summary(view)
        self._say(_about(self._chosen or view.hex))

    def records(self) -> str:
        view = self.view
        if view.battle and self.battle:
            return self.battle.records()
        return sheets_html(map(ship_sheet, filter(None, (view.ship, *view.prizes)))) + ledger_html(view)

    def still_svg(self) -> str | None:
        return self.battle.still_svg() if self.view.battle and self.battle else self.map.still_svg()
