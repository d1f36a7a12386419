"""What must still be possible with an owner's figures, before they are accepted."""

from rulesbook.battlefleet.tactical.ships import RATINGS, cargo_capacity, full_boxes


def build_stock() -> None:
    for kind in RATINGS.labels["kind"]:
        full_boxes(kind)
        cargo_capacity(kind)
