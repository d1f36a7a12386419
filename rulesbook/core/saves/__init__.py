"""Saved games (docs/saves.md)."""

from rulesbook.core.saves.layout import SAVE
from rulesbook.core.saves.reading import decode
from rulesbook.core.saves.writing import Encoder, encode

__all__ = ["SAVE", "Encoder", "decode", "encode"]
