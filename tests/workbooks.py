"""Small workbooks for tests of the spreadsheet readers."""

import io
import zipfile

from openpyxl import Workbook

FIRST_SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    """Each sheet is lines of comma-separated cells. Digits become numbers, and =... a formula with no stored value."""
    book = Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        page = book.create_sheet(name)
        for line in text.splitlines():
            page.append([int(cell) if cell.isdigit() else cell or None for cell in line.split(",")])
    return book


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def parts(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(named):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, inside in named.items():
            archive.writestr(name, inside)
    return out.getvalue()


def calculated(content, stored=b"<v>12</v>", kind=b""):
    """As a spreadsheet program saves it: every formula of the first sheet has a stored value."""
    named = parts(content)
    sheet = named[FIRST_SHEET].replace(b"<v />", stored).replace(b"<v/>", stored).replace(b"<v></v>", stored)
    named[FIRST_SHEET] = sheet.replace(b'"><f>', b'"' + kind + b"><f>")
    named["xl/workbook.xml"] = named["xl/workbook.xml"].replace(b'"124519" fullCalcOnLoad="1"', b'"191029"')
    return zipped(named)
