"""Benches for the steps of an attack: the to-hit number, the choice of bays, and the damage."""

import ipywidgets as w

from rulesbook.battlespace.battle.gunnery import MODIFIERS, best_bays, chance_to_roll, to_hit, total_heat
from rulesbook.battlespace.battle.sight import arcs_at, bands, facings_struck, range_band
from rulesbook.battlespace.boards.battle.firing import heat_row
from rulesbook.battlespace.boards.battle.picture import BAND_COLOURS, FIRE, arc_wedge
from rulesbook.battlespace.boards.sheet import sheet
from rulesbook.battlespace.boards.silhouettes import SILHOUETTES
from rulesbook.battlespace.craft.craft import QUALITIES, Craft
from rulesbook.battlespace.craft.damage import settle, strike
from rulesbook.battlespace.craft.design import RANGES, Bay, Design
from rulesbook.core.dice import SeededDice
from rulesbook.core.events import Event, Log
from rulesbook.presenter.easel import Easel
from rulesbook.presenter.frame import Picture
from rulesbook.tabletop import Card, Disc, Fact, Line, Pane, Piece, Shape, box_around, towards
from rulesbook.tabletop.colours import BLUE, ORANGE
from rulesbook.tabletop.nodes import markup, node
from rulesbook_widgets.battlespace.battle_map import RecordSheet
from rulesbook_widgets.battlespace.plotter import craft_list
from rulesbook_widgets.exhibit import Exhibit, button, dropdown, row, set_visible, update
from rulesbook_widgets.look.cards import card
from rulesbook_widgets.table.easel import LivePicture
from rulesbook_widgets.text import grid, log_html
from rulesbook_widgets.tinker import bench, slider

_WEAPONS = ("LB-X", "pulse laser", "Barracuda")
_HOURS = {f"{hour} o'clock": hour for hour in (12, *range(1, 12))}


def _tick_box(text: str, value: bool = False) -> w.Checkbox:
    return w.Checkbox(value, description=text, indent=False, layout={"width": "200px"})


class ToHitExplorer(Exhibit):
    """Each modifier of an attack, beside the exact chance once it is counted."""

    def __init__(self, hexes: int = 9, *situations: str) -> None:
        super().__init__()
        to_hit(hexes, *situations)  # refuses an unknown situation
        self.hexes, self.cic = (
            slider("Range in hexes", range(1, len(bands())), hexes),
            slider("CIC damage", range(5), 0),
        )
        self.weapon = dropdown("Bay", options=("any other", *_WEAPONS))
        self.weapon.value = next((weapon for weapon in _WEAPONS if weapon in situations), "any other")
        self.crew = dropdown("Crew", options=QUALITIES, value="regular")
        known = [name for name in MODIFIERS.labels["situation"] if name not in _WEAPONS]
        self.boxes = {name: _tick_box(name, name in situations) for name in known}
        self.result = w.HTML()
        settings = self.hexes, self.cic, self.weapon, self.crew
        for control in (*settings, *self.boxes.values()):
            control.observe(self.draw, "value")
        self.children = (bench(settings, self.result), card(row(*self.boxes.values()), title="Also count"))
        self.draw()

    def draw(self, _: object = None) -> None:
        situations = [name for name, box in self.boxes.items() if box.value]
        weapon = [self.weapon.value] if self.weapon.value in _WEAPONS else []
        total = to_hit(self.hexes.value, *weapon, *situations, cic=self.cic.value, crew=self.crew.value)
        rows: list[tuple[object, ...]] = []
        number = 0
        for label, value in total.modifiers:
            number += value
            chance = chance_to_roll(number)
            rows.append((label, f"{value:+}" if rows else "", number, f"{chance * 36:.0f} in 36", f"{chance:.1%}"))
        verdict = f"<p><b>Needs {total.value} or more on 2D6: {chance_to_roll(total.value):.1%}.</b></p>"
        self.result.value = grid(("Because of", "Modifier", "Number", "Throws that hit", "Chance"), rows) + verdict

    def still_html(self) -> str:
        return str(self.result.value)


class BayPicker(Exhibit):
    """Tick the bays to fire at a target, and watch the heat."""

    def __init__(self, craft: str | Design = "Union", hexes: int = 5) -> None:
        super().__init__()
        self.craft, self.hour = craft_list(craft), dropdown("Target at", options=_HOURS)
        self.hexes = slider("Range in hexes", range(1, len(bands())), hexes)
        self.boxes: list[w.Checkbox] = []
        self.bays: list[tuple[Bay, str, float]] = []
        self.ticks, best = row(), button("Pick the best for me", primary=True)
        self.picture = LivePicture(Easel(height=300))
        best.on_click(self.pick_best)
        for control in (self.craft, self.hour, self.hexes):
            control.observe(self.fill, "value")
        self.children = (
            row(self.craft, self.hour, self.hexes),
            self.picture,
            card(self.ticks, row(best), title="Bays"),
        )
        self.fill()

    def fill(self, _: object = None) -> None:
        """List the bays that bear, all ticked."""
        design, hexes = self.craft.value, self.hexes.value
        arcs, band = arcs_at(design.kind, self.hour.value), bands()[hexes]
        self.bays = []
        for bay, name in zip(design.bays, design.bay_names, strict=True):
            if bay.arc in arcs and bay.reach(band, hexes):
                number = to_hit(hexes, bay.kind) if bay.kind in _WEAPONS else to_hit(hexes)
                chance = chance_to_roll(number.value)
                self.bays.append((bay, f"{name}: {bay.factors[band]}, heat {bay.heat}", bay.factors[band] * chance))
        while len(self.boxes) < len(self.bays):
            self.boxes.append(w.Checkbox(indent=False, layout={"width": "280px"}))
            self.boxes[-1].observe(self.draw, "value")
        self.ticks.children = tuple(self.boxes)
        for place, box in enumerate(self.boxes):
            set_visible(box, place < len(self.bays))
            update(box, value=True, description=self.bays[place][1] if place < len(self.bays) else "")
        self.draw()

    def pick_best(self, _: object = None) -> None:
        best = best_bays([(bay.heat, worth) for bay, _, worth in self.bays], self.craft.value.heat_sinks)
        for place, box in enumerate(self.boxes):
            box.value = place in best

    def _pane(self, arcs: set[str]) -> Pane:
        design, hexes = self.craft.value, self.hexes.value
        ship = Piece("firer", (0, 0), SILHOUETTES[design.kind], BLUE, label=design.name)
        target = Piece("target", towards(ship.at, 30 * self.hour.value, hexes), SILHOUETTES["aerodyne"], ORANGE)
        limits = {band: reach for reach, band in enumerate(bands())}
        marks: list[Shape] = [Disc(ship.at, limits[band] + 0.5, edge=BAND_COLOURS[band]) for band in limits]
        marks += [shape for arc in sorted(arcs) for shape in arc_wedge(design.kind, arc, ship, hexes + 1)]
        marks.append(Line([ship.at, target.at], FIRE, is_dashed=True))
        focus, legend = box_around([ship.at, target.at], 2), list(zip(BAND_COLOURS, RANGES, strict=True))
        return Pane("arcs", focus, marks=marks, pieces=[ship, target], follows=True, piece_size=0.8, legend=legend)

    def draw(self, _: object = None) -> None:
        design, easel = self.craft.value, self.picture.easel
        picked = [entry for entry, box in zip(self.bays, self.boxes, strict=False) if box.value]
        self.heat = total_heat(bay.heat for bay, _, _ in picked)
        damage = f"{sum(worth for _, _, worth in picked):.1f}{' a fighter' * (design.kind == 'fighter')}"
        rows = [
            Fact("Bays", f"{len(picked)} of the {len(self.bays)} that bear"),
            heat_row(self.heat, design.heat_sinks),
            Fact("Damage", f"{damage} on average"),
        ]
        easel.card = Card(design.name, BLUE, f"{range_band(self.hexes.value)} range", rows)
        easel.picture = Picture([self._pane({bay.arc for bay, _, _ in picked})])
        self.picture.draw()

    def still_html(self) -> str:
        listed = "; ".join(label for _, label, _ in self.bays) or "No bay bears on a target there"
        return markup(node("p", f"{listed}. Heat {self.heat}, with {self.craft.value.heat_sinks} sinks."))


class DamageLab(Exhibit):
    """Shoot at a craft and watch its record sheet."""

    def __init__(self, craft: str | Design = "Union", points: int = 10, seed: int = 1) -> None:
        super().__init__()
        self.choice, self.hour = craft_list(craft, armed_only=False), dropdown("from", options=_HOURS)
        self.points, self.log_box = slider("Fire Factor", range(1, 71), points), w.HTML()
        self.hit_button, again = button("Hit it", primary=True), button("New craft")
        self._dice, self.sheet = SeededDice(seed), RecordSheet(self.choice.value)
        self.hit_button.on_click(self.hit)
        again.on_click(self.renew)
        self.choice.observe(self.renew, "value")
        self.children = (row(self.choice, self.points, self.hour, self.hit_button, again), self.sheet, self.log_box)
        self.renew()

    def renew(self, _: object = None) -> None:
        self.craft = Craft.new(self.choice.value)
        self._events: list[Event] = []
        self._draw()

    def hit(self, _: object = None) -> None:
        before, hour, log = self.craft, self.hour.value, Log(self._dice)
        facing = max(facings_struck(before.design, hour), key=before.armor_on)
        log.add("Applying Damage", "{} takes {} on its {}.", before, self.points.value, facing)
        self.craft = settle(before, strike(before, self.points.value, facing, self._dice, log, hour), self._dice, log)
        self._events += log.events
        self._draw()

    def _draw(self) -> None:
        self.sheet.show(sheet(self.craft))
        self.hit_button.disabled = bool(self.craft.fate)
        self.log_box.value = log_html("battlespace", self._events[-30:], 130)

    def still_svg(self) -> str | None:
        return self.sheet.still_svg()
