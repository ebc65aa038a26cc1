"""From a file or pasted text to its names, each with its row. Nothing here uses the database.

`roster.read_roster` runs the first two stages, and each can be called alone:

1. Rows of cells: `workbook.sheets_of`, or `encodings.decoded` and then `text.rows_of_text`.
2. The header and the columns of names: `columns.read_sheet`.
3. The names, and what is left out and why: `entries.entries_of`.
"""
