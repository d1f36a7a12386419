"""How a folder of your own MegaMek files converts: python -m benchmarks.megamek_files FOLDER

It names each .blk file that is refused or has faults, and counts those that open and those that are legal.
"""

import sys
from collections import Counter
from pathlib import Path
from time import process_time

from rulesbook.battlespace.construction import build, faults
from rulesbook.battlespace.construction.megamek import load_blk
from rulesbook.core.errors import FileError


def main(folder: Path) -> None:
    paths = sorted(path for path in folder.rglob("*") if path.suffix.casefold() == ".blk")
    tally, began = Counter[str](), process_time()
    for path in paths:
        try:
            ship = load_blk(path)
        except FileError as error:
            print(error)
            continue
        tally["open"] += 1
        if found := faults(ship.blueprint):
            print(f"{path}:", *(fault.reason for fault in found))
            continue
        build(ship.blueprint)
        tally["are legal"] += 1
    counts = ", ".join(f"{number} {what}" for what, number in tally.items())
    print(f"Of {len(paths)} files, {counts or 'none open'}. {process_time() - began:.1f} s of CPU.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
