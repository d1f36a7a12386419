"""Exact odds of a shot, by gun, range, altitude and armour."""

from html import escape

import ipywidgets as w

from rulesbook.core.errors import IllegalAction
from rulesbook.galleons import aim, can_fire, dice_thrown, rate_of_fire, shot_effect
from rulesbook.galleons.battle.gunnery import Aim
from rulesbook.galleons.battle.ships import QUALITIES
from rulesbook.galleons.weapons import DEVICES, LOB, MOUNTED, is_cannon
from rulesbook.study import odds
from rulesbook.tabletop.colours import BLUE, RED
from rulesbook.tabletop.svg import Svg
from rulesbook_widgets.exhibit import Exhibit, dropdown
from rulesbook_widgets.text import notice, paper
from rulesbook_widgets.tinker import bench, slider

DISTANCES, RISES = range(11), range(-4, 5)
_LEFT, _TOP, _WIDE, _HIGH = 56, 26, 34, 22


class GunneryExplorer(Exhibit):
    """The grid gives the chance to hit from every place; the table, what the chosen shot does."""

    def __init__(self, weapon: str = "Heavy", distance: int = 2, rise: int = 0, armour: int = 0) -> None:
        super().__init__()
        can_fire(weapon, distance)  # refuses an unknown weapon
        self.weapon = dropdown("Gun", options=[name for name in MOUNTED if name not in DEVICES], value=weapon)
        self.quality = dropdown("Crew", options=QUALITIES, value="Trained")
        self.burning, self.grape = (
            w.Checkbox(description=text, indent=False, layout={"width": "auto"})
            for text in ("Our ship is on fire", "Grape or shrapnel")
        )
        self.distance, self.rise = slider("Hexes", DISTANCES, distance), slider("Levels above us", RISES, rise)
        self.armour = slider("Armour", range(9), armour)
        self.chart, self.result = w.HTML(), w.HTML()
        controls = self.weapon, self.quality, self.distance, self.rise, self.armour, self.burning, self.grape
        for control in controls:
            control.observe(self.draw, "value")
        self.children = (bench(controls, self.chart, self.result),)
        self.draw()

    @property
    def _load(self) -> str:
        return "" if self.grape.disabled or not self.grape.value else "grape"

    def _aim(self, distance: int, rise: int) -> Aim:
        return aim(
            self.weapon.value, distance, rise, skill=self.quality.index - 1, burning=self.burning.value, load=self._load
        )

    def draw(self, _: object = None) -> None:
        self.grape.disabled = self.weapon.value == LOB or not is_cannon(self.weapon.value)
        self.chart.value = paper(self.still_svg())
        try:
            self.result.value = self._odds()
        except IllegalAction as refusal:
            self.result.value = notice(refusal)

    def _odds(self) -> str:
        weapon, sights = self.weapon.value, self._aim(self.distance.value, self.rise.value)
        found = odds(
            lambda dice: shot_effect(weapon, sights, dice, self.armour.value, self.rise.value > 0, bool(self._load))
        )
        a_turn = dice_thrown(weapon) / (1 + rate_of_fire(weapon)[1])
        hull, men = (
            a_turn * sum(it.amount * p for it, p in found.items() if it.what == what) for what in ("hull", "crew")
        )
        house = " This gun's figures are our own." if any(cell.is_unprinted for cell in sights.cells) else ""
        return (
            f'<div style="line-height:1.5"><b>One shot:</b> {escape(repr(sights))}{found._repr_html_()}'
            f"<div>Shots a turn: {a_turn:g}. On average that is {hull:.2f} hull hits and {men:.2f} casualties a turn, "
            f"besides what gun and critical hits do.{house}</div></div>"
        )

    def still_svg(self) -> str:
        title = f"{self.weapon.value}: chance that a shot hits"
        svg = Svg(_LEFT + _WIDE * len(DISTANCES) + 8, _TOP + _HIGH * len(RISES) + 38, title)
        svg.text(_LEFT, 16, title, font_weight="bold", font_size=13)
        for rise in RISES:
            y = _TOP + _HIGH * (RISES[-1] - rise)
            svg.text(_LEFT - 6, y + 15, f"{rise:+}".replace("-", "−") if rise else "level", text_anchor="end")
            for distance in DISTANCES:
                x = _LEFT + _WIDE * distance
                may = can_fire(self.weapon.value, distance, rise, self._load)
                chance = float(self._aim(distance, rise).chance) if may else 0.0
                svg.add(
                    "rect", x=x, y=y, width=_WIDE, height=_HIGH, fill=BLUE, fill_opacity=0.8 * chance, stroke="#ddd"
                )
                if may:
                    svg.text(x + _WIDE / 2, y + 15, f"{chance:.0%}", text_anchor="middle", font_size=10)
        x, y = _LEFT + _WIDE * self.distance.value, _TOP + _HIGH * (RISES[-1] - self.rise.value)
        svg.add("rect", x=x, y=y, width=_WIDE, height=_HIGH, fill="none", stroke=RED, stroke_width=2.5)
        foot = _TOP + _HIGH * len(RISES)
        for distance in DISTANCES:
            svg.text(_LEFT + _WIDE * (distance + 0.5), foot + 14, distance, text_anchor="middle")
        svg.text(_LEFT + _WIDE * len(DISTANCES) / 2, foot + 31, "Distance (hexes)", text_anchor="middle")
        turned = f"translate(13 {(_TOP + foot) / 2}) rotate(-90)"
        svg.text(0, 0, "Target above us (levels)", text_anchor="middle", transform=turned)
        return str(svg)
