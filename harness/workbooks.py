"""Small xlsx and ods files, as bytes, for the tests of the import."""

import io
import zipfile

import openpyxl

NAMES = ["Řehoř Čížek", "Jürgen Groß"]


def workbook(**sheets):
    """An xlsx file with a sheet of rows for each keyword."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved(book)


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def open_document(column):
    """An ods file with one column."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(text)}</table:table-row>" for text in column)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="List">{rows}</table:table>')
    return file.getvalue()


def with_far_cell(address, value=None, sheets=1):
    """An xlsx file with NAMES and, on every sheet, one more formatted cell at `address`."""
    book = openpyxl.Workbook()
    for sheet in [book.active, *(book.create_sheet() for _ in range(sheets - 1))]:
        sheet["A1"], sheet["A2"], sheet[address] = *NAMES, value
        sheet[address].number_format = "0.00"
    return saved(book)
