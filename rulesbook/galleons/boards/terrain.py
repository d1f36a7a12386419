"""The ground under a battle."""

from functools import lru_cache

from rulesbook.galleons.battle.charts import COLUMNS, ROWS, chart
from rulesbook.tabletop import HexGrid, Patch, Shape
from rulesbook.tabletop.hexes import borders, bounds_of

GRID = HexGrid(0, 0, COLUMNS, ROWS)
BOUNDS = bounds_of(GRID)
_LAND, _WATER, _CITY = "light-dark(#a5683c,#b98350)", "light-dark(#6fb0c2,#2f6b7d)", "light-dark(#8f7fa8,#8676a3)"


@lru_cache(maxsize=16)
def terrain(name: str) -> tuple[Shape, ...]:
    ground = chart(name)
    levels = ([place for place, height in ground.heights.items() if height >= it] for it in range(1, ground.summit + 1))
    return (
        *(Patch(borders(level), _LAND, 0.22, _LAND) for level in levels),
        Patch(borders(ground.canals), _WATER, 0.7),
        Patch(borders((*ground.city, *ground.fortress)), _CITY, 0.6),
        GRID,
    )
