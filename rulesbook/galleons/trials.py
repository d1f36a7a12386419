"""What must still be possible with an owner's figures, before they are accepted."""

from rulesbook.galleons.battle.charts import MAPS, chart
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.yard.classes import CLASSES


def build_stock() -> None:
    for name in CLASSES:
        ship(name, "British", (0, 0))
    for name in MAPS:
        chart(name)
