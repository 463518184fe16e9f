"""Notebooks in Markdown and Word."""

import docx
import pytest

import raagbase
from raagbase.loader.readers.contract import Prose

MARKDOWN = """---
spelling: common
---
# My notebook

## Raag Kafi

### First
**Sthayi**

| 1 | 2 | 3 | 4 |
|---|---|---|---|
| S | R | <u>G</u> | <sup>P</sup>m |

#### Antara
- `m P D n`

### Second
```
# slowly
S' n D P
```

## Evening tune
Raag: Yaman

> N. R G M
"""


def test_markdown_headings_part_the_compositions(reading):
    assert [(c.title, c.label, c.melody.sargam()) for c in reading(MARKDOWN, "a.md")] == [
        ("First", "Kafi", "S R g (P) m m P D n"),
        ("Second", "Kafi", "S' n D P"),
        ("Evening tune", "Yaman", "N. R G M"),
    ]


def test_a_markdown_table_of_compositions(reading):
    text = "| title | raag | sargam |\n|---|---|---|\n| One | Kafi | S R g m |\n"
    assert [(c.title, c.melody.sargam()) for c in reading(text, "a.md")] == [("One", "S R g m")]


def test_word_keeps_underlines_grace_notes_and_tables(tmp_path, read_file):
    document = docx.Document()
    document.add_heading("Morning", 1)
    document.add_paragraph("Raag: Bhairav")
    line = document.add_paragraph("Sa ")
    line.add_run("Re").underline = True
    line.add_run(" ")
    line.add_run("Pa").font.superscript = True
    line.add_run("Ga Ma")
    document.add_heading("Evening", 1)
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("S R\npi ya", "G P\nbi na"), strict=True):
        cell.text = text
    document.save(tmp_path / "a.docx")
    found = read_file(tmp_path / "a.docx").compositions
    assert [(c.title, c.label, c.melody.sargam()) for c in found] == [
        ("Morning", "Bhairav", "S r (P) G m"),
        ("Evening", "", "S R G P"),
    ]


def test_prose_is_told_from_notation_that_failed(reading):
    with pytest.raises(Prose):
        reading("# Raag Yaman\n\nAsk about Ma and Ni on Monday.\n\nma\n", "todo.md")
    for text in ("# Tune\nS R Gx m P\n", "# Tune\nRaag: Yaman\n\nto be written down\n"):
        with pytest.raises(raagbase.InputError) as refusal:
            reading(text, "tune.md")
        assert not isinstance(refusal.value, Prose)


def test_a_merged_cell_of_a_word_table_is_read_once(tmp_path, read_file):
    document = docx.Document()
    table = document.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(1, 0)).text = "S r"
    table.cell(0, 1).merge(table.cell(0, 2)).text = "G m"
    table.cell(1, 1).text, table.cell(1, 2).text = "P d", "N S'"
    table.cell(0, 1)._tc.grid_span = 999_999_999
    document.save(tmp_path / "a.docx")
    assert [c.melody.sargam() for c in read_file(tmp_path / "a.docx").compositions] == ["S r G m P d N S'"]
