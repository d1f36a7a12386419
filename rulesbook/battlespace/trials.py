"""What must still be possible with an owner's figures, before they are accepted."""

from rulesbook.battlespace.craft.roster import craft, roster


def build_stock() -> None:
    for name in roster():
        craft(name)
