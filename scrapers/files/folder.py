"""Finds a folder's tables and reads them, however a spreadsheet or a script has laid them out."""

import csv
import gzip
import io
import re
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from typing import IO, cast

import numpy as np

from scrapers.files.table import Column, FileError, Table
from scrapers.names import fold, words

LARGEST_FILE = 500_000_000
"""Bytes, once unpacked."""
MOST_ROWS = 5_000_000
LONGEST_LINE = 20_000
"""Characters."""
MOST_TITLE_ROWS = 50
DELIMITERS = ",;\t|"
BLANKS = frozenset({"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"})
"""What spreadsheets, R, pandas and databases write for an unknown value."""

_FILE_NAME = re.compile(r"(\w[^.]*)\.(?:csv|tsv)(?:\.gz)?", re.IGNORECASE)
_BLOCK_BYTES = 1 << 20
_BATCH_ROWS = 250  # few enough to stay in the processor's cache while they are turned into columns


class Folder:
    """A table is `<name>.csv` or `<name>.csv.gz`. Names of files and columns ignore case, spaces and punctuation."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._files: dict[str, list[Path]] = defaultdict(list)
        try:
            for file in sorted(path.iterdir()):
                if named := _FILE_NAME.fullmatch(file.name):
                    self._files["_".join(words(named[1]))].append(file)
        except OSError as error:
            raise FileError(f"{path}: {error.strerror}") from None

    def names(self) -> list[str]:
        return sorted(self._files)

    def insist_on(self, name: str) -> None:
        if name not in self._files:
            raise FileError(f"{self._path} has no {name}.csv or {name}.csv.gz")

    def table(self, name: str, required: Sequence[str], optional: Sequence[str] = (), others: bool = False) -> Table:
        """A table, empty if it has no file. `a or b` requires either column; `others` keeps unlisted columns too."""
        files = self._files.get(name)
        if not files:
            return Table(name, np.zeros(0, dtype=np.uint32), {})
        if len(files) > 1:
            raise FileError(f"{files[0].name} and {files[1].name} are both the {name} table: remove one")
        try:
            _check_size(files[0])
            return _read(files[0], required, optional, others)
        except (OSError, EOFError, zlib.error) as error:
            raise FileError(f"{files[0].name} cannot be read: {error}") from None
        except UnicodeDecodeError:
            raise FileError(f"{files[0].name} is not UTF-8 text: save it as CSV UTF-8") from None


def _open(file: Path) -> IO[bytes]:
    return cast("IO[bytes]", gzip.open(file)) if file.suffix.lower() == ".gz" else file.open("rb")


def _check_size(file: Path) -> None:
    """A first pass that keeps nothing, since a small gzip file can unpack to any size."""
    if not file.is_file():
        raise FileError(f"{file.name} is not a file")
    size = feeds = returns = 0
    with _open(file) as stream:
        while block := stream.read(_BLOCK_BYTES):
            size, feeds, returns = size + len(block), feeds + block.count(b"\n"), returns + block.count(b"\r")
            if size > LARGEST_FILE or max(feeds, returns) > MOST_ROWS:
                raise FileError(f"{file.name} is past the limit of {LARGEST_FILE // 10**6} MB or {MOST_ROWS:,} rows")


def _read(file: Path, required: Sequence[str], optional: Sequence[str], others: bool) -> Table:
    with io.TextIOWrapper(_open(file), encoding="utf-8-sig", newline="") as text:
        lines = _lines(file.name, text)
        choices = [names.split(" or ") for names in required]
        top, delimiter, header = _find_header(file.name, lines, choices)
        places = _places(f"{file.name}, row {top}", header, [*sum(choices, []), *optional], others)  # noqa: RUF017
        numbers, columns = _columns(_rows(file.name, lines, delimiter, header, top), list(places.values()))
    return Table(file.name, np.asarray(numbers), dict(zip(places, columns, strict=True)), delimiter)


def _lines(name: str, text: IO[str]) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
        if len(line) > LONGEST_LINE:
            raise FileError(f"{name}, row {number}: it is past the limit of {LONGEST_LINE:,} characters")
        yield line


def _find_header(name: str, lines: Iterator[str], required: list[list[str]]) -> tuple[int, str, list[str]]:
    """The first line that names the required columns, with its number and the delimiter under which it does so."""
    nearest: list[tuple[int, int, list[str]]] = []
    for number, line in enumerate(islice(lines, MOST_TITLE_ROWS + 1), 1):
        for delimiter in DELIMITERS:
            header = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            found = {fold(cell) for cell in header}
            missing = [" or ".join(names) for names in required if found.isdisjoint(map(fold, names))]
            if not missing:
                return number, delimiter, header
            nearest.append((len(missing), number, missing))
    if not nearest:
        raise FileError(f"{name} is empty")
    _, number, missing = min(nearest)
    raise FileError(f"{name}, row {number}: the header has no column {'; '.join(missing)}")


def _places(where: str, header: list[str], wanted: list[str], others: bool) -> dict[str, int]:
    """Where each column is, under our spelling of its name."""
    known, places = {fold(name): name for name in wanted}, {}
    for place, cell in enumerate(header):
        name = known.get(fold(cell), "_".join(words(cell)) if others else "")
        if name in places:
            raise FileError(f"{where}: there are two {name} columns")
        if name:
            places[name] = place
    return places


def _rows(name: str, lines: Iterator[str], delimiter: str, header: list[str], top: int) -> Iterator[list[object]]:
    """Each row of data, cut to the header's width and followed by its line number."""
    width = max(place for place, cell in enumerate(header, 1) if cell.strip())
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if not any(map(str.strip, row)) or row == header or (len(row) < width and row[0].startswith("#")):
                continue
            if len(row) != width and (len(row) < width or any(map(str.strip, row[width:]))):
                raise csv.Error(f"it has {len(row)} cells, but the header has {width}")
            yield [*row[:width], top + reader.line_num]
    except csv.Error as error:
        raise FileError(f"{name}, row {top + reader.line_num}: {error}") from None


def _columns(rows: Iterator[list[object]], places: list[int]) -> tuple[Sequence[int], list[Column[str | None]]]:
    numbers, codes = array("I"), [array("I") for _ in places]
    cells: list[dict[str, int]] = [defaultdict(count().__next__) for _ in places]
    while batch := list(zip(*islice(rows, _BATCH_ROWS), strict=True)):
        numbers.extend(batch[-1])
        for place, seen, coded in zip(places, cells, codes, strict=True):
            coded.fromlist(list(map(seen.__getitem__, batch[place])))
    return numbers, [
        Column([_tidy(cell) for cell in seen], np.asarray(coded, dtype=np.min_scalar_type(len(seen))))
        for seen, coded in zip(cells, codes, strict=True)
    ]


def _tidy(cell: str) -> str | None:
    text = " ".join(cell.split())
    return None if text.casefold() in BLANKS else text
