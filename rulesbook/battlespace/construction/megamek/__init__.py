"""MegaMek's .blk files as blueprints, with a list of all that did not carry over (docs/megamek.md)."""

from rulesbook.battlespace.construction.megamek.blocks import BLK_LIMIT, is_blk
from rulesbook.battlespace.construction.megamek.notes import Converted
from rulesbook.battlespace.construction.megamek.ship import decode_blk, load_blk

__all__ = ["BLK_LIMIT", "Converted", "decode_blk", "is_blk", "load_blk"]
