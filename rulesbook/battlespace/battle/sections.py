"""The parts of the rules that plug into the sequence of play."""

from rulesbook.battlespace.battle.boarding import Boarders
from rulesbook.battlespace.battle.escape import Lifeboats
from rulesbook.battlespace.battle.ground import NuclearWeapons
from rulesbook.battlespace.battle.order import Section
from rulesbook.battlespace.battle.rare_moves import Helm
from rulesbook.battlespace.battle.troops import Troops
from rulesbook.battlespace.operations.tasks import ShipOperations

SECTIONS: tuple[Section, ...] = (ShipOperations(), Helm(), Troops(), Lifeboats(), Boarders(), NuclearWeapons())
