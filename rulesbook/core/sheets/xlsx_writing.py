"""New workbooks. Every cell is text, so none can become a formula or a date."""

import io
from collections.abc import Mapping

from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill

from rulesbook.core.sheets.grid import Lines, Styled, column_letters, tidy


def new_workbook(sheets: Mapping[str, Lines]) -> bytes:
    book, bold = Workbook(), Font(bold=True)
    book.remove(book.worksheets[0])
    for name, lines in sheets.items():
        page = book.create_sheet(name)
        widths: dict[int, int] = {}
        for number, line in enumerate(lines, 1):
            for column, given in enumerate(line):
                text, is_bold, fill = Styled(given) if isinstance(given, str) else given
                cell = page.cell(number, column + 1)
                cell.number_format = "@"  # or a spreadsheet turns 10/30 into a date
                if text:
                    cell.value, cell.data_type = tidy(text), "s"
                if is_bold:
                    cell.font = bold
                if fill:
                    cell.fill = PatternFill("solid", fgColor=fill)
                if len(line) > 1:  # a lone title runs on into the cells beside it
                    widths[column] = max(widths.get(column, 6), len(text))
        for column, width in widths.items():
            page.column_dimensions[column_letters(column)].width = min(width, 60) + 2
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
