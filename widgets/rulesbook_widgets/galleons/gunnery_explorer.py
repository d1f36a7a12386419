"""Exact odds of a shot, by gun, range, altitude and armour."""

from html import escape
from itertools import product

import ipywidgets as w

from rulesbook.core.errors import IllegalAction
from rulesbook.galleons import aim, can_fire, dice_thrown, rate_of_fire, shot_effect
from rulesbook.galleons.battle.gunnery import Aim
from rulesbook.galleons.battle.ships import QUALITIES
from rulesbook.galleons.boards.silhouettes import GUNBOAT
from rulesbook.galleons.weapons import DEVICES, LOB, MOUNTED, is_cannon
from rulesbook.presenter.easel import Easel, Touch
from rulesbook.presenter.frame import Picture
from rulesbook.study import odds
from rulesbook.tabletop import PLAIN, Pane, Patch, Piece, Point, Shape, Text
from rulesbook.tabletop.colours import BLUE, side_colours
from rulesbook.tabletop.panes import TARGET, still
from rulesbook_widgets.exhibit import Exhibit, dropdown
from rulesbook_widgets.table.easel import LivePicture
from rulesbook_widgets.text import notice
from rulesbook_widgets.tinker import bench, slider

DISTANCES, RISES = range(11), range(-4, 5)
_AXES = (
    *(Text((distance, -4.8), str(distance)) for distance in DISTANCES),
    *(Text((-0.6, rise), f"{rise:+}".replace("-", "−") if rise else "level", anchor="end") for rise in RISES),
    Text((5, -5.4), "Hexes across, and levels above or below us"),
)


def _square(distance: int, rise: int) -> list[Point]:
    return [(distance + 0.47 * x, rise + 0.47 * y) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


class GunneryExplorer(Exhibit):
    """The grid gives the chance to hit from every place. A click on it picks the shot whose effects are listed."""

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
        self.chart, self.result = LivePicture(Easel(self._touch, height=400)), w.HTML()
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
        self.chart.easel.picture = Picture([self._pane()])
        self.chart.draw()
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

    def _pane(self) -> Pane:
        """The sky from the side: a square for each distance and level, with the chance of a hit there."""
        marks: list[Shape] = []
        squares: dict[float, list[list[Point]]] = {}
        for distance, rise in product(DISTANCES, RISES):
            may = can_fire(self.weapon.value, distance, rise, self._load)
            chance = float(self._aim(distance, rise).chance) if may else 0.0
            squares.setdefault(chance, []).append(_square(distance, rise))
            marks += [Text((distance, rise), f"{chance:.0%}", size=10)] if may and (distance or rise) else []
        target = self.distance.value, self.rise.value
        marks[:0] = [Patch(loops, BLUE, 0.06 + 0.7 * chance) for chance, loops in squares.items()]
        marks.append(Patch([_square(*target)], edge=TARGET, width=3))
        us = Piece("us", (0, 0), GUNBOAT, side_colours(("Blue",))["Blue"], 90, is_burning=self.burning.value)
        title = f"{self.weapon.value}: the chance that a shot hits"
        return Pane("sky", (-1, -5, 10.5, 4.6), PLAIN, _AXES, marks, (), [us], title, follows=True)

    def _touch(self, touch: Touch) -> None:
        distance, rise = map(round, touch.at)
        if touch.kind == "click" and distance in DISTANCES and rise in RISES:
            self.distance.value, self.rise.value = distance, rise

    def still_svg(self) -> str:
        return still(self.chart.easel.picture.panes, width=480, height=400)
