"""A .blk file's text as named blocks of lines."""

import json
import re

from rulesbook.battlespace.construction.megamek.notes import Notes, quoted
from rulesbook.battlespace.construction.megamek.words import key, words
from rulesbook.core.errors import BadInput

BLK_LIMIT = 4_000_000  # bytes: a file may hold its ship's picture
MAX_LINES = 10_000
MAX_FIGURE = 100_000_000
_TAG = re.compile(r"<(/?)([^<>/]{1,60})>")


def _text(content: bytes) -> str:
    # A ship's history may be in any old code page, and is no reason to refuse the ship.
    return content.decode(json.detect_encoding(content), "replace")


def is_blk(name: str, content: bytes) -> bool:
    """By its name, or by its contents if it has been renamed."""
    return name.casefold().endswith(".blk") or bool(re.search(r"(?im)^[ \t]{0,40}<UnitType>", _text(content[:8000])))


def figure(text: str, where: str, most: float = MAX_FIGURE) -> float:
    if not re.fullmatch(r"[0-9]{1,12}(\.[0-9]{0,20})?", text.strip()) or float(text) > most:
        raise BadInput(f"{where} has {quoted(text)}, where a plain number from 0 to {most:,} belongs.")
    return float(text)


def whole(text: str, where: str, most: int = MAX_FIGURE) -> int:
    if not (value := figure(text, where, most)).is_integer():
        raise BadInput(f"{where} has {quoted(text)}, where a whole number belongs.")
    return int(value)


class Blocks:
    """It remembers which blocks have been asked for, so that none is passed over in silence."""

    def __init__(self, content: bytes, notes: Notes) -> None:
        self._notes = notes
        self._lines: dict[str, list[str]] = {}
        self._unread: dict[str, str] = {}  # each block's name as the file spells it
        lines = [line.strip() for line in _text(content).splitlines()]
        lines = [line for line in lines if line and not line.startswith("#")]
        if len(lines) > MAX_LINES:
            raise BadInput(f"It has too many lines for a ship: the limit is {MAX_LINES:,}.")
        self._split(lines)

    def _split(self, lines: list[str]) -> None:
        name, stray = "", list[str]()
        held: list[str] = []
        for line in lines:
            tag = _TAG.match(line)
            if not name and not tag:
                stray.append(line)
                continue
            if not name and tag:
                if tag[1]:
                    raise BadInput(f"The <{tag[2]}> block has an end but no beginning.")
                name, held, line = tag[2], [], line[tag.end() :].strip()
            before, mark, last = line.rpartition("<")
            end = _TAG.fullmatch(mark + last)
            is_end = end and end[1] and key(end[2]) == key(name)
            if text := before.strip() if is_end else line:
                held.append(text)
            if is_end:
                self._add(name, held)
                name = ""
        if name:
            raise BadInput(f"The <{name}> block never ends: the file is cut off, or </{name}> is missing.")
        if stray:
            self._notes.left_out.append(f"Lines outside any block ({len(stray)}), from {quoted(stray[0])} on.")

    def _add(self, name: str, lines: list[str]) -> None:
        if key(name) not in self._lines:
            self._lines[key(name)], self._unread[key(name)] = lines, name
        elif lines != self._lines[key(name)]:
            self._notes.left_out.append(f"A second <{name}> block. The first is used.")

    def has(self, name: str) -> bool:
        return key(name) in self._lines

    def lines(self, name: str) -> list[str]:
        self._unread.pop(key(name), None)
        return self._lines.get(key(name), [])

    def text(self, name: str, default: str | None = None) -> str:
        """A block's one line. Without a `default`, it must be there."""
        if len(lines := self.lines(name)) > 1:
            raise BadInput(f"The <{name}> block has {len(lines)} lines, where one belongs.")
        if lines:
            return lines[0]
        if default is None:
            raise BadInput(f"The <{name}> block is {'empty' if self.has(name) else 'missing'}.")
        return default

    def number(self, name: str, default: int | None = None, most: int = MAX_FIGURE) -> int:
        return whole(self.text(name, None if default is None else str(default)), f"The <{name}> block", most)

    def numbers(self, name: str, most: int) -> list[int]:
        return [whole(it, f"The <{name}> block", most) for line in self.lines(name) for it in line.split()]

    def note_the_rest(self) -> None:
        descriptive = set(map(key, words()["descriptive"].split(",")))
        for block, name in self._unread.items():
            if block not in descriptive and (lines := self._lines[block]):
                self._notes.left_out.append(f"The <{name}> block: {quoted(', '.join(lines))}.")
        if descriptive & self._unread.keys():
            self._notes.left_out.append("The file's descriptions, such as the year, history and makers.")
