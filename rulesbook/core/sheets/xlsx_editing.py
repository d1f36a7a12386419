"""Changing some cells of a user's workbook, and nothing else.

Loading and saving with openpyxl would drop pictures, shapes and the stored values of formulas. So the cells are changed
in their sheet's XML, and the other parts are copied as they are.
"""

import io
import re
import zipfile
from collections.abc import Mapping
from xml.dom.minidom import Document, Element, parseString

from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from rulesbook.core.errors import FileError
from rulesbook.core.sheets.grid import MAX_BYTES, Edits, Sheet, column_letters, tidy
from rulesbook.core.sheets.xlsx_reading import opened


def _find(parent: Document | Element, tag: str) -> list[Element]:
    return list(parent.getElementsByTagNameNS("*", tag))


def _add(parent: Element, tag: str, before: Element | None = None) -> Element:
    assert parent.ownerDocument
    name = f"{parent.prefix}:{tag}" if parent.prefix else tag
    child = parent.ownerDocument.createElementNS(parent.namespaceURI, name)
    parent.insertBefore(child, before)
    return child


def _numbered(parent: Element, tag: str) -> dict[int, Element]:
    """A sheet's rows or a row's cells, from 1. One with no address follows the last."""
    found, number = {}, 0
    for child in _find(parent, tag):
        address = child.getAttribute("r") or str(number + 1)
        number = int(address) if address.isdigit() else coordinate_to_tuple(address)[1]
        found[number] = child
    return found


def _child(parent: Element, tag: str, children: dict[int, Element], number: int, address: str) -> Element:
    """The row or cell with this number, made in its place if there is none."""
    if number not in children:
        following = min((other for other in children if other > number), default=0)
        children[number] = _add(parent, tag, children.get(following))
    children[number].setAttribute("r", address)
    return children[number]


def _set(cell: Element, value: str | int) -> None:
    assert cell.ownerDocument
    for old in list(cell.childNodes):
        cell.removeChild(old)
    cell.setAttribute("t", "inlineStr" if isinstance(value, str) and value else "n")
    if value != "":
        holder = _add(_add(cell, "is"), "t") if isinstance(value, str) else _add(cell, "v")
        holder.appendChild(cell.ownerDocument.createTextNode(tidy(str(value))))


def _edited_sheet(xml: bytes, sheet: Sheet, edits: Edits) -> bytes:
    if len(xml) > MAX_BYTES:
        raise FileError(f"{sheet.where()} is too large to be changed: it unpacks to more than {MAX_BYTES:,} bytes.")
    page = parseString(xml)
    data = _find(page, "sheetData")[0]
    rows = _numbered(data, "row")
    merges = [tuple(end or 0 for end in range_boundaries(m.getAttribute("ref"))) for m in _find(page, "mergeCell")]
    for (number, column), value in sorted(edits.items()):
        row = _child(data, "row", rows, number, str(number))
        cell = _child(row, "c", _numbered(row, "c"), column + 1, f"{column_letters(column)}{number}")
        if _find(cell, "f"):
            raise FileError(f"{sheet.where(number, column)} holds a formula, which would be lost.")
        if any(left <= column + 1 <= right and top <= number <= bottom for left, top, right, bottom in merges):
            raise FileError(f"{sheet.where(number, column)} is merged with other cells, so it cannot change alone.")
        _set(cell, value)
        if row.hasAttribute("spans"):
            row.removeAttribute("spans")
    for dimension in _find(page, "dimension"):
        width = max(max(_numbered(row, "c"), default=1) for row in rows.values())
        dimension.setAttribute("ref", f"A1:{column_letters(width - 1)}{max(rows)}")
    return page.toxml("utf-8")


def _to_be_recalculated(xml: bytes) -> bytes:
    """Formulas may depend on the changed cells, so a spreadsheet must work them out again on opening."""
    return re.sub(rb"(<(?:\w+:)?calcPr)\b(?![^>]*fullCalcOnLoad)", rb'\1 fullCalcOnLoad="1"', xml)


def edited_workbook(content: bytes, file: str, edits: Mapping[str, Edits]) -> bytes:
    """`edits` are by the sheet's name."""
    out = io.BytesIO()
    with opened(content, file) as book, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        names = {book[name]._worksheet_path: name for name in edits if edits[name]}
        for part in book._archive.namelist():
            inside = book._archive.read(part)
            if part in names:
                inside = _edited_sheet(inside, Sheet(file, names[part], []), edits[names[part]])
            elif part == "xl/workbook.xml":
                inside = _to_be_recalculated(inside)
            # With no date on the parts, the same edits give the same bytes.
            archive.writestr(zipfile.ZipInfo(part), inside, zipfile.ZIP_DEFLATED)
    return out.getvalue()
