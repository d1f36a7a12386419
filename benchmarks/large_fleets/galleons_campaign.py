"""A captain has one ship, however rich he is. So this one has ten times the usual funds, and designs to choose from."""

from dataclasses import replace

from rulesbook.galleons import CampaignSetup, stock
from rulesbook.galleons.campaign.money import ADVANCE

_CLASSES = ("Clearsight", "Sky Runner", "Small Bird", "Bloodrunner")


def setup() -> CampaignSetup:
    designs = tuple(replace(stock(name), name=f"{name} {n + 1}") for n in range(10) for name in _CLASSES)
    return CampaignSetup(designs, 10 * ADVANCE)
