"""Files that the first release wrote, each with the values that it read from them, by field name."""

import json
import tarfile
from functools import cache
from pathlib import Path


@cache
def _archive():
    with tarfile.open(Path(__file__).parent / "fixtures" / "version-1.tar.xz") as archive:
        return {member.name: archive.extractfile(member).read() for member in archive}


def names(folder):
    found = [name for name in _archive() if name.startswith(f"{folder}/") and ".expected" not in name]
    assert found
    return [name.removesuffix(".json") for name in found]


def content(name):
    return _archive()[f"{name}.json"]


def expected(name):
    return json.loads(_archive()[f"{name}.expected.json"])


# Where to find a stored field that today's record keeps in another way, by the record's module and class.
TODAY = {
    # war
    # galleons
    # battlespace
    # aerobattle
    # ftcamp
}


def _read(record, field):
    read = TODAY.get(f"{type(record).__module__}.{type(record).__name__}", {}).get(field)
    return read(record) if read else getattr(record, field, "no such field")


def differences(stored, found, path=""):
    """Where `found` lacks a stored value. It reads fields by name, with no help from the code that saves them."""
    if isinstance(stored, dict):
        if isinstance(found, dict):
            if list(stored) != list(map(str, found)):
                return [f"{path}: keys {list(found)} for {list(stored)}"]
            parts = zip(stored.items(), found.values(), strict=True)
        else:
            parts = [(item, _read(found, item[0])) for item in stored.items()]
        is_cell = stored.keys() >= {"table", "keys", "note"}  # whose note is the table's to word
        return [
            difference
            for (name, value), part in parts
            if not (is_cell and name == "note")
            for difference in differences(value, part, f"{path}.{name}")
        ]
    if isinstance(stored, list) and isinstance(found, tuple | list) and len(stored) == len(found):
        return [d for i, pair in enumerate(zip(stored, found, strict=True)) for d in differences(*pair, f"{path}[{i}]")]
    return [] if stored == found else [f"{path}: {found!r} for {stored!r}"]
