"""Where tables come from: files and pasted text."""

import io
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from core.limits import MAX_FILE_BYTES, InputError, require
from core.phrases import Phrase
from gui.files.disk import require_small
from gui.files.table_request import Request
from gui.files.tables.cells import quoted, tidy
from gui.files.tables.table import Table
from gui.words.excuses import cause_of
from gui.words.templates import tr

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".arff", ".xlsx", ".xlsm", ".xls", ".ods")
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# What spreadsheets save text in. The guess is much better for being limited to these.
ENCODINGS = {
    "utf-8": Phrase("Unicode (UTF-8)"),
    "utf-16": Phrase("Unicode (UTF-16)"),
    "utf-16-le": Phrase("Unicode (UTF-16 LE)"),
    "utf-16-be": Phrase("Unicode (UTF-16 BE)"),
    "cp1252": Phrase("Western (Windows)"),
    "mac-roman": Phrase("Western (Mac)"),
    "cp1250": Phrase("Central European"),
    "cp1257": Phrase("Baltic"),
    "cp1251": Phrase("Cyrillic"),
    "cp1253": Phrase("Greek"),
    "cp1254": Phrase("Turkish"),
    "cp1255": Phrase("Hebrew"),
    "cp1256": Phrase("Arabic"),
    "cp874": Phrase("Thai"),
    "gb18030": Phrase("Simplified Chinese"),
    "big5hkscs": Phrase("Traditional Chinese"),
    "cp932": Phrase("Japanese"),
    "cp949": Phrase("Korean"),
}


def read_table(path: Path, request: Request = Request()) -> Table:
    """A text file or a workbook, whatever its name ends in."""
    name = tr('"{text}"', text=tidy(path.name or str(path)))
    sheet, encoding = request.sheet, request.encoding
    try:
        size = path.stat().st_size
        require(not path.is_dir(), "{name} is a folder, not a table.", name=name)
        require(path.is_file(), "{name} is not an ordinary file.", name=name)
        require_small(name, size)
        with path.open("rb") as file:
            if file.peek().startswith(_WORKBOOK_SIGNATURES):
                from gui.files.tables.workbooks import read_workbook  # its libraries are slow to import

                return read_workbook(file, name, request)
            require(
                sheet is None,
                "{name} is not a workbook, so it has no sheet {sheet}.",
                name=name,
                sheet=quoted(sheet or ""),
            )
            encoding = encoding or _guess_encoding(file)
            require(encoding, "{name} is neither a text table nor a workbook.", name=name)
            file.seek(0)
            with io.TextIOWrapper(file, encoding, errors="replace") as text:
                table = Table.of(text)
    except OSError as error:
        raise InputError("Cannot read {name}: {cause}.", name=name, cause=cause_of(error)) from None
    except (LookupError, UnicodeError):
        raise InputError(
            "{name} cannot be read in the encoding {encoding}.", name=name, encoding=quoted(encoding or "")
        ) from None
    if table is None:
        raise InputError("{name} is empty.", name=name)
    return replace(table, encoding=encoding)


def table_from_text(text: str) -> Table:
    require(
        len(text) <= MAX_FILE_BYTES,
        "The pasted text is too long; the limit is {most} MB.",
        most=MAX_FILE_BYTES // 10**6,
    )
    table = Table.of(io.StringIO(text, newline=None))
    if table is None:
        raise InputError("The pasted text is empty.")
    return table


def _guess_encoding(file: BinaryIO) -> str | None:
    """None for what is not text. Only the bytes beyond ASCII tell encodings apart, and they may come late."""
    while part := file.read(1 << 16):
        if not part.isascii():
            import chardet

            part += file.readline(1 << 16)
            # Rows of digits would drown the evidence. Those with NUL stay, or UTF-16 would be cut in mid-letter.
            part = b"".join(line for line in part.splitlines(keepends=True) if b"\0" in line or not line.isascii())
            found = chardet.detect(part, include_encodings=[*ENCODINGS, "utf-8-sig"], compat_names=False)["encoding"]
            return found and found.removesuffix("-sig")  # the mark is dropped with the other invisible characters
    return "utf-8"
