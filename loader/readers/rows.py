"""What a table's row says besides its notes."""

import re
from collections.abc import Sequence
from typing import Any

from raagbase.loader.readers import headers
from raagbase.loader.readers.base import File, checked
from raagbase.loader.readers.grid import Grid, Row
from raagbase.music.composition import Composition
from raagbase.music.melody import Melody


class Details:
    """Reads what a row says besides its notes."""

    def __init__(self, file: File, grid: Grid, note_columns: Sequence[int]) -> None:
        self.file, self.grid, self.source = file, grid, str(file.path)
        self.fields: dict[str, int] = {}
        self.extras: dict[str, int] = {}
        self.lines: dict[str, int | str] = {}
        others = [(at, name) for at, name in enumerate(grid.header) if at not in note_columns]
        for at, name in sorted(others, key=lambda item: item[1].casefold() not in ("id", "title", "raag")):
            field = headers.field_of(name)
            if field in ("id", "title", "raag", "spelling") and field not in self.fields:
                self.fields[field] = at
            elif name.casefold() in self.fields:
                raise file.error(f"two columns are called {name!r}", grid.header_line)
            else:
                self.extras[name if name and name not in self.extras else f"{name or 'column'}_{at + 1}"] = at
        self.width = max(at for at, name in enumerate(grid.header) if name) + 1

    def fit(self, row: Row) -> list[str]:
        line, cells = row
        if len(cells) < self.width or any(cells[len(self.grid.header) :]):
            raise self.file.error(f"{len(cells)} columns where the header has {self.width}", line)
        return cells + [""] * (len(self.grid.header) - len(cells))

    def composition(self, line: int | str, cells: list[str], sounded: Melody | list[int]) -> Composition:
        details: dict[str, Any] = {
            "title": cells[self.fields["title"]] if "title" in self.fields else "",
            "label": cells[self.fields["raag"]] if "raag" in self.fields else self.grid.above.get("raag", ""),
            "extras": {name: _typed(cells[at]) for name, at in self.extras.items() if cells[at]},
            "id_from": "column" if "id" in self.fields else "row",
            "source": self.source,
        }
        id = cells[self.fields["id"]] if "id" in self.fields else str(len(self.lines))
        if not id:
            raise self.file.error("the id is blank", line)
        if id in self.lines:
            raise self.file.error(f"the id {id!r} is also on line {self.lines[id]}", line)
        self.lines[id] = line
        return checked(Composition.of(id, sounded, **details), self.file, line)


def _typed(cell: str) -> str | int | float:
    """A number only where no digit is lost: '007' stays text."""
    if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", cell):
        return int(cell)
    return float(cell) if re.fullmatch(r"-?[0-9]+\.[0-9]+", cell) and repr(float(cell)) == cell else cell


def is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and sum(map(bool, cells)) < 3 and cells[0][1:2] in ("", " ", "#")
