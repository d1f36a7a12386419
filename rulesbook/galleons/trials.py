"""What must still be possible with an owner's or a club's figures, before they are accepted."""

from rulesbook.core.errors import BadInput
from rulesbook.galleons.battle.charts import MAPS, chart
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.yard.classes import CLASSES


def build_stock() -> None:
    for name in CLASSES:
        if not ship(name, "British", (0, 0)).top:
            raise BadInput(f"The {name} would be too heavy to fly [Rating: Altitude].")
    for name in MAPS:
        chart(name)
