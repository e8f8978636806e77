"""The rows of a CSV file, as spreadsheets save one. It blocks, and raises UsageError."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path

import webencodings

from cdpagent.core.errors import UsageError
from cdpagent.storage.routines import key_of
from cdpagent.storage.text import as_typed

MOST_ROWS = 10_000
_LARGEST = 10 * 2**20
_HEADER_WITHIN = 20
_TOTAL = re.compile(r"(grand |sub-?)?(totals?|sum):?", re.IGNORECASE)
_ROUNDED = re.compile(r"\d[.,]\d+E\+[1-9]\d")
_BROKEN = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|#+)")
Row = tuple[int, dict[str, str]]
"""Its line, and its value for each column that was asked for."""


def read_rows(path: Path, columns: Sequence[str], encoding: str = "utf-8") -> list[Row]:
    """All of the file is checked, so that a fault in it stops nothing halfway."""
    text = _text(path, encoding)
    delimiter, start, header = _header(path, text, columns)
    places = {name: header.index(key_of(name)) for name in columns}
    if twice := next((name for name in columns if header.count(key_of(name)) > 1), None):
        raise UsageError(f"In {path}, line {start}: two columns are called {twice}.")
    rows: list[Row] = []
    records = (one for one in _records(path, text, delimiter) if one[0] > start and any(one[1]))
    for (line, cells), following in pairwise(chain(records, [(0, [])])):
        if _titles(cells) == header:
            continue
        if why := _fault(cells, len(header), list(places.values()), is_last=not following[0]):
            raise UsageError(f"In {path}, line {line}: {why}.")
        cells += [""] * len(header)
        rows.append((line, {name: as_typed(cells[at]) for name, at in places.items()}))
        if len(rows) > MOST_ROWS:
            raise UsageError(f"{path} has more than {MOST_ROWS:,} rows; split it.")
    if not rows:
        raise UsageError(f"{path} has no rows under its column names.")
    return rows


def _fault(cells: list[str], width: int, places: list[int], *, is_last: bool) -> str:
    used = [cells[at] for at in places if at < len(cells)]
    filled = list(filter(None, cells))
    if any(cells[width:]):
        return "there are more cells than columns; put quotes around a value with a comma"
    # Words alone on a line are a heading or a footnote, unless just one other cell is left empty.
    is_remark = len(places) > 1 and len(filled) == 1 and (width > 2 or is_last)
    if len(used) < len(places) or not any(used) or (is_remark and re.search(r"[^\W\d]", filled[0])):
        return f"“{filled[0][:40]}” is not a whole row; complete it or remove it"
    if any(re.search(r"[\x00-\x08\x0b-\x1f]", one) for one in used):
        return "a cell holds a control character; remove it"
    if _TOTAL.fullmatch(filled[0]):
        return "this looks like a row of totals; remove it"
    if spoilt := next((it for it in used if _ROUNDED.fullmatch(it) or _BROKEN.fullmatch(it)), ""):
        return f"the spreadsheet has written {spoilt} in place of a value; format the cell as text"
    return ""


def _text(path: Path, encoding: str) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST + 1)
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > _LARGEST:
        raise UsageError(f"{path} is over the limit of {_LARGEST >> 20} MB; split it.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise UsageError(f"{path} is a workbook; save it as CSV.")
    try:
        return str(webencodings.decode(content, encoding, errors="strict")[0]).rstrip("\x1a")
    except LookupError:
        raise UsageError(f"There is no encoding called {encoding}.") from None
    except UnicodeError:
        raise UsageError(
            f"{path} is not {encoding} text; save it as “CSV UTF-8”, or add --encoding "
            "windows-1252 (or whichever it is)."
        ) from None


def _header(path: Path, text: str, columns: Sequence[str]) -> tuple[str, int, list[str]]:
    """The first line that names all the columns, under whatever title stands above it."""
    wanted, found = set(map(key_of, columns)), []
    lines = re.split(r"\r\n|\r|\n", text, maxsplit=_HEADER_WITHIN)[:_HEADER_WITHIN]
    for number, line in enumerate(lines, 1):
        for delimiter in ",;\t|":
            titles = _titles(next(csv.reader([line[:10_000]], _dialect(delimiter, False)), []))
            found.append((-len(wanted & {*titles}), number, -len(titles), delimiter, titles))
    _, number, _, delimiter, titles = min(found)
    if missing := [name for name in columns if key_of(name) not in titles]:
        raise UsageError(f"{path} needs a row of column names with: {', '.join(missing)}.")
    if len(titles) == 1 and delimiter not in lines[number - 1]:
        delimiter = "\0"  # in a lone column, a comma belongs to the value
    return delimiter, number, titles


def _titles(cells: list[str]) -> list[str]:
    titles = [key_of(one) for one in cells]
    while titles and not titles[-1]:
        titles.pop()
    return titles


def _dialect(delimiter: str, strict: bool) -> type[csv.Dialect]:
    options = {"delimiter": delimiter, "skipinitialspace": True, "strict": strict}
    return type("Saved", (csv.excel,), options)


def _records(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(re.sub(r'"[ \xa0]+$', '"', text, flags=re.MULTILINE), newline=None)
    reader, line = csv.reader(lines, _dialect(delimiter, True)), 1
    try:
        for cells in reader:
            yield line, [re.sub(r'^="(.*)"$', r"\1", one.strip()) for one in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise UsageError(f"In {path}, line {line}: {error}; check its quotes.") from None
