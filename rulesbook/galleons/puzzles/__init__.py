"""What the puzzles in `data/puzzles/` are written with: their positions, and the goals that they may set."""

from rulesbook.galleons.puzzles.attacks import Cross, DropOn, MakeFast, Ram, Torpedo, Trail
from rulesbook.galleons.puzzles.cruising import ADayFrom, Meet
from rulesbook.galleons.puzzles.flying import OutOfReach, PassClear, Reach, Running
from rulesbook.galleons.puzzles.gunnery import BringToBear, KeepClear, Pierce, Shoot
from rulesbook.galleons.puzzles.manning import FightFire, FullCrews, KeepSpeed
from rulesbook.galleons.puzzles.positions import position
