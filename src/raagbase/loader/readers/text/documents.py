"""The lines of a plain, Markdown or Word file, without their markup."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from raagbase.loader.readers.contract import MAX_BYTES, File
from raagbase.loader.readers.sargam import words

if TYPE_CHECKING:
    from docx.text.paragraph import Paragraph

MAX_WORD_BYTES = 64 << 20  # of a .docx file's text, unpacked
_UNDERLINE = "\u0332"
_FLATTENABLE = re.compile("(?i:r[ei]?|ga?|d(?:ha?)?|ni?)|[रगधन]\u093c?[\u093e-\u094c]?")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_RULE = re.compile(r"\s*(?:```.*|~~~.*|[-=*_]{3,}|\|?(?:\s*+:?-{3,}:?\s*+\|)+(?:\s*+:?-{3,}:?)?)\s*")
_LEADER = re.compile(r"^\s{0,3}(?:> ?)+|^\s*[-*+] (?=\S)(?!- )")
_UNDERLINED = re.compile(r"<(u|ins)>([^<]*)</\1>")
_RAISED = re.compile(r"<sup>([^<]*)</sup>")
_MARKUP = re.compile(r"</?[a-z][a-z0-9]+\b[^<>]*>|</?[bia]>|<!--[^<>]*-->|\]\([^()\s]*\)|\\(?=[^\w\s])")
_CODE = re.compile(r"(?<!\S)`([^`\s][^`]*[^`\s])`(?!\S)")
# Bold, or a whole line in single stars, unless the second may mark the upper Sa.
_EMPHASIS = re.compile(r"(?<!\S)\*\*([^*\s][^*]*)\*\*(?!\S)|^\s*\*([^*\s][^*]*)(?<![Ssस])(?<![Ss]a|सा)\*\s*$")


@dataclass(frozen=True)
class Document:
    lines: list[str]
    headings: dict[int, int] = field(default_factory=dict)  # the level of each, by line number


def read(file: File) -> Document:
    suffix = file.path.suffix.lower()
    if suffix == ".docx":
        return _word(file)
    text = file.text()
    lines = [_EMPHASIS.sub(r"\1\2", line) for line in text.splitlines()] if "*" in text else text.splitlines()
    return _markdown(lines) if suffix in (".md", ".markdown") else Document(lines)


def _markdown(lines: list[str]) -> Document:
    document, fenced = Document([]), False
    for number, line in enumerate(lines, 1):
        fenced ^= line.lstrip().startswith(("```", "~~~"))
        if _RULE.fullmatch(line):
            line = ""
        elif not fenced:
            if heading := _HEADING.fullmatch(line):
                document.headings[number], line = len(heading[1]), heading[2].rstrip("# ")
            line = _UNDERLINED.sub(lambda found: _underlined(found[2]), _LEADER.sub("", line))
            line = _MARKUP.sub("", _RAISED.sub(lambda found: _raised(found[1]), _CODE.sub(r"\1", line)))
        document.lines.append(line)
    return document


def _word(file: File) -> Document:
    """A paragraph is a line, and so is a row of a table."""
    import docx
    from docx.table import Table, _Cell

    document = Document([])
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
        if sum(sizes.values()) > MAX_BYTES or sum(n for name, n in sizes.items() if ".xml" in name) > MAX_WORD_BYTES:
            raise ValueError(
                f"it unpacks to more than {MAX_WORD_BYTES >> 20} MB of text, or {MAX_BYTES >> 20} MB in all"
            )
        body = docx.Document(io.BytesIO(file.data))
        styles = {style.style_id: style.name or "" for style in body.styles}
        for block in body.iter_inner_content():
            if isinstance(block, Table):
                for row in block.rows:
                    # `row.cells` would repeat a merged cell for each row and column that it spans.
                    cells = (_Cell(cell, block).paragraphs for cell in row._tr.tc_lst)
                    document.lines.extend(_side_by_side(["\n".join(map(_text, own)) for own in cells]))
                continue
            if level := re.fullmatch(r"Title|Heading (\d)", styles.get(block._p.style or "", "")):
                document.headings[len(document.lines) + 1] = int(level[1] or 0)
            document.lines.extend(_text(block).split("\n"))
    except Exception as error:  # python-docx passes on whatever a damaged archive provokes
        raise file.error(f"not a readable Word document ({error}); save it again as .docx") from error
    return document


def _side_by_side(cells: list[str]) -> Iterator[str]:
    """A cell may hold a beat's notes above its lyric."""
    columns = [cell.split("\n") for cell in cells]
    for at in range(max(map(len, columns), default=0)):
        yield "\t".join(column[at] if at < len(column) else "" for column in columns)


def _text(paragraph: "Paragraph") -> str:
    parts = []
    for part in paragraph.iter_inner_content():
        font = getattr(part, "font", None)  # a hyperlink has none
        text = _underlined(part.text) if font and font.underline else part.text
        parts.append(_raised(text) if font and font.superscript else text)
    return "".join(parts)


def _are_notes(text: str) -> bool:
    return {words.parse(word).kind for word in words.split(text)} - {"marks"} in ({"letters"}, {"syllables"})


def _underlined(text: str) -> str:
    """Komal, as Bhatkhande writes it. A line that also runs under Sa, Ma or Pa only groups notes."""
    flattened = _FLATTENABLE.sub(rf"\g<0>{_UNDERLINE}", text)
    return flattened if _are_notes(text) and not _are_notes(_FLATTENABLE.sub("", text)) else text


def _raised(text: str) -> str:
    return f"({''.join(text.split())})" if _are_notes(text) else text
