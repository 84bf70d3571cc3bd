"""Files that are made to be too much for an importer."""

import io
import zipfile

from tests.games.savage.formats.test_sheets import ROWS, workbook

_SHEET = "xl/worksheets/sheet2.xml"


def with_part(data, name, change):
    """A copy of a zip archive, with one part changed."""
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return out.getvalue()


def sheet_with(old, new):
    def change(xml):
        assert old in xml
        return xml.replace(old, new, 1)

    return with_part(workbook(ROWS), _SHEET, change)


def more_rows(xml):
    return sheet_with(b"</sheetData>", xml + b"</sheetData>")
