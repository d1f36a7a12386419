"""Ledger files (docs/saves.md)."""

from dataclasses import dataclass
from os import PathLike

from rulesbook.battlespace.operations.ledger import Ledger
from rulesbook.core import version1
from rulesbook.core.errors import FileError, RulesbookError
from rulesbook.core.files import Format, read_bytes
from rulesbook.core.plain_data import from_data, to_data

LEDGER_FILE = Format("BattleSpace ledger", 2, limit=4_000_000)


@dataclass
class _File:
    name: str
    stage: str
    ledger: Ledger


def stage_of(ledger: Ledger) -> str:
    return f"Week {len(ledger.weeks) + 1}"


def encode_ledger(ledger: Ledger) -> bytes:
    return LEDGER_FILE.encode(to_data(_File(ledger.craft.name, stage_of(ledger), ledger)))


def decode_ledger(content: bytes, name: str) -> Ledger:
    version, body = LEDGER_FILE.unpack(content, name)
    try:
        return from_data(_File, version1.upgrade_ledger(body) if version == 1 else body, name).ledger
    except RulesbookError as fault:
        raise FileError(str(fault)) from None


def load_ledger(path: str | PathLike[str]) -> Ledger:
    return decode_ledger(read_bytes(path, LEDGER_FILE.limit), str(path))
