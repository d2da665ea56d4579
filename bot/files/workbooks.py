"""An xlsx file's cells as text.

The workbook reader sets aside memory for whatever a file declares, and ends the whole process if
there is not enough. So it is only ever given a copy that has been measured first.
"""

import datetime
import io
import re
import zipfile
import zlib
from xml.etree import ElementTree as Xml

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from bot.core import work
from bot.core.errors import Refusal

MAX_UNPACKED = 5_000_000
MAX_CELLS = 500_000
MAX_PARTS = 200
_LAST_DAY = 2_958_465  # 31 December 9999, as a spreadsheet counts.
_PIECE = 16_000
_NEEDED = re.compile(r".*\.rels|xl/(workbook|styles|sharedStrings|worksheets/[^/]+)\.xml", re.I)
_TOO_BIG = f"That workbook unpacks to more than {MAX_UNPACKED // 10**6} MB. Copy just the roster."
_DAMAGED = "That is not an xlsx workbook that I can open. Save it again as .xlsx or .csv."


def read_sheets(content: bytes) -> dict[str, list[list[str]]]:
    """The visible sheets by name, each from A1."""
    try:
        book = CalamineWorkbook.from_filelike(_measured_copy(content))
        return {
            sheet.name: [
                [_text(cell) for cell in row]
                for row in book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
            ]
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        }
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError),
        *(Xml.ParseError, CalamineError, ValueError, LookupError, OverflowError),
    ):
        raise Refusal(_DAMAGED) from None
    except BaseException as error:
        # A panic in the reader's Rust is no Exception, and its class cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise Refusal(_DAMAGED) from None


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, datetime.date | datetime.time):
        return f"a date or time, {cell.isoformat()[:10]}"
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


class _NoDoctype(Xml.TreeBuilder):
    def doctype(self, name: str, pubid: str, system: str) -> None:
        raise Refusal(_DAMAGED)


def _parsed(xml: bytes) -> Xml.Element:
    """Parse XML in chunks, since the parser blocks other threads while it works on one."""
    pieces = (xml[start : start + _PIECE] for start in range(0, len(xml), _PIECE))
    return Xml.fromstringlist(list(pieces), Xml.XMLParser(target=_NoDoctype()))


def _measured_copy(content: bytes) -> io.BytesIO:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = [each for each in archive.infolist() if _NEEDED.fullmatch(each.filename)]
        if len(members) > MAX_PARTS or sum(each.file_size for each in members) > MAX_UNPACKED:
            raise Refusal(_TOO_BIG)
        if any(each.compress_type > zipfile.ZIP_DEFLATED for each in members):
            raise Refusal(_DAMAGED)
        parts = {each.filename: archive.open(each).read(each.file_size) for each in members}
    trees = {name: _parsed(xml) for name, xml in parts.items()}
    shared = [tree for name, tree in trees.items() if name.lower() == "xl/sharedstrings.xml"]
    lengths = [
        len("".join(text.itertext())) for tree in shared for text in tree.findall(".//{*}si")
    ]
    # Several tabs can name one part, and it is then read once for each.
    tabs = sum(len(tree.findall(".//{*}sheet")) for tree in trees.values())
    sheets = [tree for tree in trees.values() if tree.find(".//{*}sheetData") is not None]
    readings = max(1, tabs - len(sheets) + 1)
    sizes = [_measure(sheet, lengths) for sheet in sheets]
    if sum(cells for cells, _ in sizes) * readings > MAX_CELLS:
        raise Refusal(
            f"That workbook's filled cells span more than {MAX_CELLS:,} cells. "
            "Delete what lies far below or to the right of the roster."
        )
    if sum(letters for _, letters in sizes) * readings > MAX_UNPACKED:
        raise Refusal(_TOO_BIG)
    for tree in shared:
        tree.attrib.clear()
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, tree in trees.items():
            archive.writestr(name, Xml.tostring(tree) if tree in shared + sheets else parts[name])
    copy.seek(0)
    return copy


def _measure(sheet: Xml.Element, lengths: list[int]) -> tuple[int, int]:
    """Count the cells from A1 to the last filled one, and the characters in them.

    Also trims the sheet to those cells, and gives each an explicit address.
    """
    rows = sheet.findall("{*}sheetData/{*}row")
    kept = Xml.Element("row")
    height = width = letters = row_number = 0
    for row in rows:
        work.spend(10 * len(row))
        row_number, column = int(row.get("r", row_number + 1)), 0
        for cell in row.iterfind("{*}c"):
            column, line = column + 1, row_number
            if place := re.fullmatch(r"([A-Z]{1,3})([0-9]{1,7})", cell.get("r", "").upper()):
                column = sum((ord(c) - 64) * 26**n for n, c in enumerate(reversed(place[1])))
                line = int(place[2])
            if text := "".join(cell.itertext()):
                height, width = max(height, line), max(width, column)
                kept.append(_plain_cell(cell, f"{_column_name(column)}{line}"))
                shared = cell.get("t") == "s"
                letters += lengths[int(cell.findtext("{*}v", ""))] if shared else len(text)
    sheet.clear()
    Xml.SubElement(sheet, "sheetData").append(kept)
    return height * width, letters


def _plain_cell(cell: Xml.Element, place: str) -> Xml.Element:
    """An error, or a formula with no saved result, becomes text and so is not taken for a blank."""
    plain = Xml.Element("c", r=place, t=cell.get("t", "n"), s=cell.get("s", "0"))
    value, formula = cell.findtext("{*}v", ""), cell.findtext("{*}f")
    if plain.get("t") == "inlineStr":
        texts = (*cell.iterfind("{*}is/{*}t"), *cell.iterfind("{*}is/{*}r/{*}t"))
        value = "".join(text.text or "" for text in texts)
    elif formula and not value and plain.get("t") != "str":
        value = f"={formula}"
        plain.set("t", "str")
    if plain.get("t") in ("e", "inlineStr"):
        plain.set("t", "str")
    if plain.get("t") == "n" and value and not abs(float(value)) <= _LAST_DAY:
        del plain.attrib["s"]  # It is read as a number, since the reader panics at such a date.
    Xml.SubElement(plain, "v").text = value
    return plain


def _column_name(column: int) -> str:
    return _column_name((column - 1) // 26) + chr(65 + (column - 1) % 26) if column else ""
